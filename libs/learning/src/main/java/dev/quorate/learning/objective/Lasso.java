package dev.quorate.learning.objective;

import dev.quorate.learning.kernels.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Minimises g·d + ½dᵀAd + Σ l1·|point + d| over the step d, for A with a unit diagonal. Coordinate
 * descent finds which weights are zero, and a factorisation solves for the others, which descent
 * alone does slowly when features are correlated.
 */
final class Lasso {
  private static final int MAX_FACTORISATIONS = 50;
  private static final int SWEEPS = 30;

  /** Done once a sweep moves this little, in squares, beside the first. */
  private static final double SETTLED = 1e-16;

  private final DMatrixRMaj matrix;
  private final double[] point;
  private final double[] l1;
  private final double[] step;

  /** g + Ad. */
  private final double[] gradient;

  Lasso(DMatrixRMaj matrix, double[] gradient, double[] point, double[] l1) {
    this.matrix = matrix;
    this.gradient = gradient.clone();
    this.point = point;
    this.l1 = l1;
    step = new double[point.length];
  }

  double[] solve() {
    double settled = SETTLED * sweep();
    for (int i = 0; i < MAX_FACTORISATIONS; i++) {
      for (int j = 0; j < SWEEPS; j++) {
        if (sweep() <= settled) {
          return step;
        }
      }
      solveForNonzeros();
    }
    return step;
  }

  private double sweep() {
    double moved = 0;
    for (int i = 0; i < step.length; i++) {
      double weight = Penalty.shrink(point[i] + step[i] - gradient[i], l1[i]);
      double next =
          weight == 0 ? -point[i] : step[i] - (gradient[i] + Math.copySign(l1[i], weight));
      moved += (next - step[i]) * (next - step[i]);
      set(i, next);
    }
    return moved;
  }

  /** Moves toward the minimum with today's signs, as far as the first weight to reach zero. */
  private void solveForNonzeros() {
    int[] free = IntStream.range(0, step.length).filter(i -> point[i] + step[i] != 0).toArray();
    if (free.length == 0) {
      return;
    }
    double[] slopes =
        Arrays.stream(free)
            .mapToDouble(i -> gradient[i] + Math.copySign(l1[i], point[i] + step[i]))
            .toArray();
    DMatrixRMaj face = CommonOps_DDRM.extract(matrix, free, free.length, free, free.length, null);
    double[] move = new Cholesky(face).descend(slopes);
    double length = 1;
    int blocking = -1;
    for (int j = 0; j < free.length; j++) {
      double toZero = -(point[free[j]] + step[free[j]]) / move[j];
      if (l1[free[j]] > 0 && toZero > 0 && toZero < length) {
        length = toZero;
        blocking = j;
      }
    }
    for (int j = 0; j < free.length; j++) {
      set(free[j], j == blocking ? -point[free[j]] : step[free[j]] + length * move[j]);
    }
  }

  private void set(int index, double value) {
    if (value != step[index]) {
      Kernels.addScaled(
          value - step[index], matrix.data, index * step.length, gradient, 0, step.length);
      step[index] = value;
    }
  }
}
