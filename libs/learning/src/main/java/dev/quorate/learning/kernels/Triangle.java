package dev.quorate.learning.kernels;

import static dev.quorate.learning.kernels.Kernels.LANES;
import static dev.quorate.learning.kernels.Kernels.PANEL;

/**
 * The lower triangle of a symmetric matrix, row by row. Each row is as long as the last of its
 * panel, so that the kernel writes whole blocks.
 */
public final class Triangle {
  private Triangle() {}

  /** Where a row starts. For the row after the last, that is the triangle's size. */
  public static int rowStart(int row) {
    int panel = row / PANEL;
    return PANEL * (panel + 1) * (PANEL * panel / 2 + row % PANEL);
  }

  /** Adds leftᵀ · right, for two matrices whose width is a multiple of the panel. */
  public static void addProducts(
      double[] left, double[] right, int rows, int width, double[] target, int targetAt) {
    for (int first = 0; first < width; first += PANEL) {
      int start = targetAt + rowStart(first);
      int length = first + PANEL;
      for (int column = 0; column < length; column += LANES) {
        Kernels.addProducts(
            left, first, right, column, rows, width, target, start + column, length);
      }
    }
  }
}
