package dev.quorate.data.synthetic;

import dev.quorate.api.BadInputException;
import dev.quorate.api.jobs.DataSpec;
import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.data.raw.Column;
import dev.quorate.data.raw.Phrases;
import dev.quorate.data.raw.RawRows;
import dev.quorate.data.raw.Schema;
import dev.quorate.learning.rows.DenseBlock;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Gaussian features with correlation 0.8^|i − j| and scales from 0.1 to 10. */
final class DenseGenerator implements Generator {
  private static final double CORRELATION = 0.8;
  private static final double INNOVATION = Math.sqrt(1 - CORRELATION * CORRELATION);
  private static final double MARGIN_DEVIATION = 3;
  private static final int MOST_FEATURES = 1_000_000;

  private final ModelSpec.Type model;
  private final double[] scales;
  private final double[] truth;

  DenseGenerator(int features, ModelSpec.Type model, long seed) {
    if (features > MOST_FEATURES) {
      throw new BadInputException(
          "data.generate.features: dense rows are limited to "
              + Phrases.counted(MOST_FEATURES, "feature")
              + ". Use kind: sparse.");
    }
    this.model = model;
    this.scales = new double[features];
    this.truth = new double[features];
    var random = new SplittableRandom(seed);
    double variance = 0;
    double earlier = 0;
    for (int i = 0; i < features; i++) {
      scales[i] = StrictMath.pow(10, random.nextDouble(-1, 1));
      truth[i] = random.nextGaussian();
      variance += truth[i] * (truth[i] + 2 * earlier);
      earlier = CORRELATION * (earlier + truth[i]);
    }
    for (int i = 0; i < features; i++) {
      truth[i] *= MARGIN_DEVIATION / Math.sqrt(variance);
    }
  }

  @Override
  public Schema schema() {
    List<Column> columns =
        IntStream.rangeClosed(1, truth.length)
            .mapToObj(i -> new Column("x" + i, Column.Type.NUMERIC))
            .toList();
    return new Schema(
        Schema.Shape.TABLE,
        columns,
        "label",
        model != ModelSpec.Type.LINEAR,
        0,
        DataSpec.Missing.MEAN);
  }

  @Override
  public double entriesPerRow() {
    return truth.length;
  }

  @Override
  public RawRows rows(int count, SplittableRandom random) {
    double[] values = new double[Math.multiplyExact(count, truth.length)];
    double[] labels = new double[count];
    for (int row = 0; row < count; row++) {
      labels[row] = Outcomes.draw(model, fill(values, row * truth.length, random), random);
    }
    return RawRows.complete(
        new DenseBlock(count, truth.length, values, labels),
        Outcomes.classes(model, List.of("0", "1")));
  }

  /** Returns the row's margin. */
  private double fill(double[] values, int at, SplittableRandom random) {
    double standard = random.nextGaussian();
    double margin = 0;
    for (int i = 0; i < truth.length; i++) {
      standard = CORRELATION * standard + INNOVATION * random.nextGaussian();
      values[at + i] = standard * scales[i];
      margin += standard * truth[i];
    }
    return margin;
  }
}
