package dev.quorate.data.shards;

import dev.quorate.api.jobs.DataSpec;
import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.data.csv.TableFormat;
import dev.quorate.data.raw.Column;
import dev.quorate.data.raw.Schema;
import dev.quorate.data.synthetic.Generator;
import dev.quorate.data.text.Notation;
import dev.quorate.data.text.RowReader;
import dev.quorate.data.text.TextFile;
import dev.quorate.data.text.Window;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Runs the parsing loops on made-up text, so that they are compiled by the time a file is read. */
public final class WarmUp {
  private static final int COLUMNS = 80;
  private static final int ROWS = 40;
  private static final int PASSES = 50;

  private WarmUp() {}

  public static void run() {
    Schema schema =
        Generator.of(DataSpec.Generate.Kind.DENSE, COLUMNS, ModelSpec.Type.LOGISTIC, 0).schema();
    List<String> names = new ArrayList<>(schema.columns().stream().map(Column::name).toList());
    names.add(schema.label());
    var format =
        new TableFormat(
            new TextFile(Path.of(""), 0, 0, 0, (byte) '\n'), 0, (byte) ',', Notation.POINT, names);
    byte[] text = table();
    Window window = format.newWindow();
    RowReader reader = format.newReader(schema, true, List.of());
    for (int pass = 0; pass < PASSES; pass++) {
      window.hold(text);
      reader.read(window);
      reader.take();
    }
  }

  /** Numbers of every common shape, since the compiler leaves out the branches it has not seen. */
  private static byte[] table() {
    var random = new SplittableRandom(0);
    var text = new StringBuilder();
    for (int row = 0; row < ROWS; row++) {
      for (int column = 0; column < COLUMNS; column++) {
        text.append(random.nextBoolean() ? "-" : "").append(random.nextInt(1 << random.nextInt(6)));
        if (random.nextInt(20) > 0) {
          text.append('.').append(random.nextInt(random.nextInt(20) > 0 ? 12_000 : 10));
        }
        text.append(random.nextInt(100) == 0 ? "e-5," : random.nextInt(100) == 0 ? "e1," : ",");
      }
      text.append(row % 2).append('\n');
    }
    return text.toString().getBytes(StandardCharsets.US_ASCII);
  }
}
