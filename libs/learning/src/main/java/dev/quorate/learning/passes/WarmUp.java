package dev.quorate.learning.passes;

import dev.quorate.learning.kernels.Kernels;

/** Gets the kernels compiled while a worker is still reading its rows. */
public final class WarmUp {
  /** HotSpot queues a method for its optimising compiler after 5,000 calls, counted by 1,024s. */
  private static final int CALLS = 6500;

  private WarmUp() {}

  /** Lengths vary, since compiled code that meets a branch it has never seen is thrown away. */
  public static void run() {
    int panel = Kernels.PANEL;
    double[] source = new double[panel * panel];
    double[] target = new double[panel * panel];
    int[] features = new int[panel * panel];
    for (int call = 0; call < CALLS; call++) {
      int length = call % (3 * Kernels.LANES);
      Kernels.addScaled(Kernels.dot(source, 0, target, 0, length), source, 0, target, 0, length);
    }
    for (int call = 0; call < CALLS / 2; call++) {
      Kernels.addProducts(source, 0, source, 0, 1 + call % panel, panel, target, 0, panel);
    }
    for (int call = 0; call < CALLS; call++) {
      target[0] = Kernels.sparseDot(features, source, 0, call % (3 * Kernels.LANES), source, 0);
    }
  }
}
