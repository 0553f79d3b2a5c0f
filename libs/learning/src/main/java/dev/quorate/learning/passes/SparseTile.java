package dev.quorate.learning.passes;

import dev.quorate.learning.kernels.Kernels;
import dev.quorate.learning.kernels.Triangle;
import dev.quorate.learning.rows.Block;
import dev.quorate.learning.rows.SparseBlock;
import java.util.Arrays;

/** Sparse rows, read in place unless they must be centred. */
final class SparseTile implements Tile {
  private static final int ROWS = 64;

  private final int intercept;
  private final double[] centre;
  private final int[] starts = new int[ROWS + 1];
  private int[] features = {};
  private double[] values = {};
  private int rows;

  SparseTile(Question question) {
    intercept = question.shape().features();
    centre = question.centre();
  }

  @Override
  public int capacity() {
    return ROWS;
  }

  @Override
  public void load(Block block, int from, int rows) {
    SparseBlock sparse = (SparseBlock) block;
    this.rows = rows;
    System.arraycopy(sparse.starts(), from, starts, 0, rows + 1);
    features = sparse.features();
    values = sparse.values();
    if (centre.length > 0) {
      centreCopy();
    }
  }

  private void centreCopy() {
    int first = starts[0];
    features = Arrays.copyOfRange(features, first, starts[rows]);
    values = Arrays.copyOfRange(values, first, starts[rows]);
    for (int i = 0; i < values.length; i++) {
      values[i] -= centre[features[i]];
    }
    for (int row = 0; row <= rows; row++) {
      starts[row] -= first;
    }
  }

  @Override
  public void score(double[] point, int pointAt, double[] scores) {
    for (int row = 0; row < rows; row++) {
      scores[row] =
          point[pointAt + intercept]
              + Kernels.sparseDot(features, values, starts[row], starts[row + 1], point, pointAt);
    }
  }

  @Override
  public void addRows(double[] factors, double[] sums, int at) {
    for (int row = 0; row < rows; row++) {
      Kernels.sparseAddScaled(
          factors[row], features, values, starts[row], starts[row + 1], sums, at);
      sums[at + intercept] += factors[row];
    }
  }

  @Override
  public void addMoments(double[] factors, double[] sums, int at) {
    for (int row = 0; row < rows; row++) {
      Kernels.sparseAddMoments(
          factors[row], features, values, starts[row], starts[row + 1], sums, at);
      sums[at + 2 * intercept] += factors[row];
      sums[at + 2 * intercept + 1] += factors[row];
    }
  }

  @Override
  public void addProducts(double[] factors, double[] sums, int at) {
    for (int row = 0; row < rows; row++) {
      for (int i = starts[row]; i < starts[row + 1]; i++) {
        int target = at + Triangle.rowStart(features[i]);
        Kernels.sparseAddScaled(
            factors[row] * values[i], features, values, starts[row], i + 1, sums, target);
      }
    }
    addRows(factors, sums, at + Triangle.rowStart(intercept));
  }
}
