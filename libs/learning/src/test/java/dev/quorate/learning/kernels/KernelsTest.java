package dev.quorate.learning.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;

/** Each kernel against a plain loop. */
@PropertyDefaults(tries = 100, edgeCases = EdgeCasesMode.NONE)
class KernelsTest {
  private static double[] numbers(long seed, int length) {
    return new Random(seed).doubles(length, -1, 1).toArray();
  }

  @Property(seed = "1")
  void denseKernels(
      @ForAll long seed,
      @ForAll @IntRange(max = 70) int length,
      @ForAll @IntRange(max = 9) int at) {
    double[] source = numbers(seed, at + length);
    double[] target = numbers(seed + 1, length + 4);
    double[] expected = target.clone();
    double dot = 0;
    for (int i = 0; i < length; i++) {
      dot += source[at + i] * target[3 + i];
      expected[3 + i] += 0.7 * source[at + i];
    }

    assertThat(Kernels.dot(source, at, target, 3, length)).isCloseTo(dot, within(1e-12));
    Kernels.addScaled(0.7, source, at, target, 3, length);
    assertThat(target).containsExactly(expected, within(1e-12));
  }

  @Property(seed = "2")
  void sparseKernels(
      @ForAll long seed,
      @ForAll @IntRange(max = 70) int length,
      @ForAll @IntRange(max = 9) int from) {
    int to = from + length;
    int[] features = new Random(seed).ints(0, 100).distinct().limit(to).toArray();
    double[] values = numbers(seed + 1, to);
    double[] dense = numbers(seed + 2, 205);
    double[] expected = dense.clone();
    double dot = 0;
    for (int i = from; i < to; i++) {
      dot += values[i] * dense[5 + features[i]];
      expected[5 + features[i]] += 0.7 * values[i];
      expected[3 + 2 * features[i]] += 0.2 * values[i];
      expected[4 + 2 * features[i]] += 0.2 * values[i] * values[i];
    }

    assertThat(Kernels.sparseDot(features, values, from, to, dense, 5))
        .isCloseTo(dot, within(1e-12));
    Kernels.sparseAddScaled(0.7, features, values, from, to, dense, 5);
    Kernels.sparseAddMoments(0.2, features, values, from, to, dense, 3);
    assertThat(dense).containsExactly(expected, within(1e-12));
  }

  @Property(seed = "3")
  void gramKernel(
      @ForAll long seed,
      @ForAll @IntRange(max = 20) int rows,
      @ForAll @IntRange(min = 1, max = 4) int panels) {
    int width = panels * Kernels.PANEL;
    double[] left = numbers(seed, rows * width);
    double[] right = numbers(seed + 1, rows * width);
    double[] triangle = numbers(seed + 2, 3 + Triangle.rowStart(width));
    double[] expected = triangle.clone();
    int at = 3;
    for (int i = 0; i < width; i++) {
      assertThat(3 + Triangle.rowStart(i)).isEqualTo(at);
      for (int j = 0; j / Kernels.PANEL <= i / Kernels.PANEL; j++, at++) {
        for (int row = 0; row < rows; row++) {
          expected[at] += left[row * width + i] * right[row * width + j];
        }
      }
    }

    Triangle.addProducts(left, right, rows, width, triangle, 3);

    assertThat(triangle).containsExactly(expected, within(1e-12));
  }

  @Property(seed = "4")
  void longVectors(@ForAll long seed, @ForAll @IntRange(max = 2000) int length) {
    double[] source = numbers(seed, length);
    double[] target = numbers(seed + 1, length);
    double[] other = numbers(seed + 2, length);
    double[] original = target.clone();
    double dot =
        IntStream.range(0, length).mapToDouble(i -> (target[i] + 0.7 * source[i]) * other[i]).sum();

    assertThat(Vectors.addScaledThenDot(0.7, source, target, other)).isCloseTo(dot, within(1e-10));
    assertThat(Vectors.dot(target, other)).isCloseTo(dot, within(1e-10));
    Vectors.addScaled(-0.7, source, target);
    assertThat(target).containsExactly(original, within(1e-12));
  }
}
