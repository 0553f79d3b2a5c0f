package dev.quorate.data.scoring;

import dev.quorate.data.encoding.Encoding;
import dev.quorate.data.encoding.Surprises;
import dev.quorate.data.raw.RawRows;
import dev.quorate.data.shards.Formats;
import dev.quorate.data.text.Fault;
import dev.quorate.data.text.OpenFile;
import dev.quorate.data.text.RowReader;
import dev.quorate.data.text.TextFormat;
import dev.quorate.learning.rows.Block;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Streams a file through a model's encoding, in the file's order and in constant memory. */
public final class Batches {
  private Batches() {}

  /**
   * Columns are matched by name. Levels and indices that training did not see count for nothing.
   *
   * @param labelled if true, the file must have the label, and rows in which it is missing are left
   *     out, as in training. If false, there is a row out for each row in, with a label of zero
   * @param keep the columns whose cells go with each row
   * @return what the user should know of how the rows were read
   */
  public static List<String> read(
      Encoding encoding, Path file, boolean labelled, List<String> keep, Consumer<Batch> sink) {
    TextFormat format = Formats.matching(file, encoding.schema());
    RowReader reader = format.newReader(encoding.schema(), labelled, keep);
    Surprises surprises = encoding.surprises();
    try (OpenFile open = format.file().open()) {
      open.scan(
          format.newWindow(),
          format.start(),
          window -> {
            int used = reader.read(window);
            RawRows rows = reader.take();
            surprises.add(rows);
            int first = 0;
            for (Block block : encoding.encode(rows, file.toString())) {
              sink.accept(
                  new Batch(
                      block,
                      keep.isEmpty()
                          ? List.of()
                          : rows.kept().subList(first, first + block.rows())));
              first += block.rows();
            }
            return used;
          });
    } catch (Fault fault) {
      throw format.file().explain(fault);
    }
    return surprises.notes().stream().map(note -> file.getFileName() + ": " + note).toList();
  }
}
