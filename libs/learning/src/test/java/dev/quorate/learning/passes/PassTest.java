package dev.quorate.learning.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.learning.Weights;
import dev.quorate.learning.kernels.Triangle;
import dev.quorate.learning.losses.Loss;
import dev.quorate.learning.passes.Question.Kind;
import dev.quorate.learning.rows.DenseBlock;
import dev.quorate.learning.training.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The sums against the plainly written loss and its finite differences. */
class PassTest {
  private static final int ROWS = 150;
  private static final int FEATURES = 11;
  private static final double NUDGE = 1e-6;
  private static final double[] NONE = {};

  private record Fixture(Table table, Shape shape, double[] point) {
    static Fixture of(ModelSpec.Type type) {
      Table table = Table.random(type, ROWS, FEATURES, 1);
      var shape = new Shape(FEATURES, table.outputs());
      return new Fixture(table, shape, new Random(2).doubles(shape.length(), -0.3, 0.3).toArray());
    }

    Fixture nudged(int index, double amount) {
      double[] moved = point.clone();
      moved[index] += amount;
      return new Fixture(table, shape, moved);
    }

    Question question(Kind kind) {
      double[] balance =
          table.type() == ModelSpec.Type.LINEAR ? new double[] {0.2} : new double[] {0.9, 1, 0.7};
      return new Question(
          kind, table.type(), shape, point, NONE, kind == Kind.DUAL ? balance : NONE);
    }

    double[] sums(Kind kind, boolean sparse) {
      Accumulator accumulator = Pass.of(question(kind).encode()).begin();
      accumulator.add(table.block(0, 1, sparse));
      accumulator.add(table.block(1, 1, sparse));
      accumulator.add(table.block(1, ROWS, sparse));
      return accumulator.sums();
    }

    double plainLoss() {
      int outputs = shape.outputs();
      var weights =
          new Weights(FEATURES, outputs, new double[FEATURES * outputs], new double[outputs]);
      Arrays.setAll(weights.values(), i -> point[shape.start(i % outputs) + i / outputs]);
      Arrays.setAll(weights.intercepts(), output -> point[shape.intercept(output)]);
      return ROWS * table.meanLoss(weights);
    }
  }

  @ParameterizedTest
  @EnumSource(ModelSpec.Type.class)
  void lossAndGradientMatchThePlainLoss(ModelSpec.Type type) {
    Fixture fixture = Fixture.of(type);

    double[] sums = fixture.sums(Kind.GRADIENT, false);

    assertThat(sums[fixture.question(Kind.GRADIENT).lossAt()])
        .isCloseTo(fixture.plainLoss(), within(1e-10));
    for (int i = 0; i < fixture.shape().length(); i++) {
      double rise = fixture.nudged(i, NUDGE).plainLoss() - fixture.nudged(i, -NUDGE).plainLoss();
      assertThat(sums[i]).isCloseTo(rise / (2 * NUDGE), within(1e-5));
    }
  }

  @ParameterizedTest
  @EnumSource(ModelSpec.Type.class)
  void gramAndMomentsAreTheGradientsDerivatives(ModelSpec.Type type) {
    Fixture fixture = Fixture.of(type);
    Question question = fixture.question(Kind.GRAM);
    int stride = fixture.shape().stride();

    double[] gram = fixture.sums(Kind.GRAM, false);
    double[] moments = fixture.sums(Kind.MOMENTS, false);

    for (int i = 0; i < fixture.shape().length(); i++) {
      double[] above = fixture.nudged(i, NUDGE).sums(Kind.GRADIENT, true);
      double[] below = fixture.nudged(i, -NUDGE).sums(Kind.GRADIENT, true);
      double[] row =
          IntStream.range(0, above.length)
              .mapToDouble(j -> (above[j] - below[j]) / (2 * NUDGE))
              .toArray();
      for (int j = 0; j <= i; j++) {
        int at =
            Triangle.rowStart(Math.max(i % stride, j % stride)) + Math.min(i % stride, j % stride);
        assertThat(gram[question.triangleAt(i / stride, j / stride) + at])
            .isCloseTo(row[j], within(1e-4));
      }
      assertThat(moments[question.curvatureAt() + 2 * i])
          .isCloseTo(row[fixture.shape().intercept(i / stride)], within(1e-4));
      assertThat(moments[question.curvatureAt() + 2 * i + 1]).isCloseTo(row[i], within(1e-4));
    }
  }

  @ParameterizedTest
  @EnumSource(ModelSpec.Type.class)
  void sparseRowsGiveTheSameSums(ModelSpec.Type type) {
    Fixture fixture = Fixture.of(type);

    for (Kind kind : List.of(Kind.GRADIENT, Kind.MOMENTS, Kind.DUAL)) {
      assertThat(fixture.sums(kind, true)).containsExactly(fixture.sums(kind, false), within(1e-9));
    }
    double[] sparse = fixture.sums(Kind.GRAM, true);
    double[] dense = fixture.sums(Kind.GRAM, false);
    for (int row = 0; row <= FEATURES; row++) {
      int at =
          fixture.question(Kind.GRAM).triangleAt(fixture.shape().outputs() - 1, 0)
              + Triangle.rowStart(row);
      assertThat(Arrays.copyOfRange(sparse, at, at + row + 1))
          .containsExactly(Arrays.copyOfRange(dense, at, at + row + 1), within(1e-9));
    }
  }

  @ParameterizedTest
  @EnumSource(ModelSpec.Type.class)
  void theBalancedPlaneIsLevelInTheInterceptsAndBelowTheLoss(ModelSpec.Type type) {
    Fixture fixture = Fixture.of(type);
    Shape shape = fixture.shape();
    Question first = fixture.question(Kind.GRADIENT);
    double[] slopes =
        Arrays.copyOfRange(
            fixture.sums(Kind.GRADIENT, false), first.slopesAt(), first.curvatureAt());
    double[] balance =
        Loss.of(type)
            .balance(Arrays.stream(slopes).map(sum -> sum / ROWS).toArray(), shape.outputs());

    Accumulator accumulator =
        Pass.of(new Question(Kind.DUAL, type, shape, fixture.point(), NONE, balance).encode())
            .begin();
    accumulator.add(fixture.table().block(0, ROWS, false));
    double[] plane = accumulator.sums();

    for (int output = 0; output < shape.outputs(); output++) {
      assertThat(plane[shape.intercept(output)]).isCloseTo(0, within(1e-10));
    }
    for (int i = 0; i < shape.length(); i++) {
      for (double move : new double[] {-3, -0.3, 0, 0.3, 3}) {
        assertThat(plane[first.lossAt()] + move * plane[i])
            .isLessThan(fixture.nudged(i, move).plainLoss());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOGISTIC", "SOFTMAX"})
  void hugeAndTinyLossesKeepTheirDigits(ModelSpec.Type type) {
    var shape = new Shape(0, type == ModelSpec.Type.SOFTMAX ? 2 : 1);
    for (double margin : new double[] {-1e4, 50}) {
      double[] point = new double[shape.length()];
      point[shape.intercept(shape.outputs() - 1)] = margin;
      var question = new Question(Kind.GRADIENT, type, shape, point, NONE, NONE);
      Accumulator accumulator = Pass.of(question.encode()).begin();

      accumulator.add(new DenseBlock(1, 0, NONE, new double[] {1}));

      double expected = margin < 0 ? -margin : Math.exp(-margin);
      assertThat(accumulator.sums()[question.lossAt()])
          .isCloseTo(expected, within(1e-12 * expected));
    }
  }
}
