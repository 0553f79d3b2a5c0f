package dev.quorate.learning.passes;

import dev.quorate.learning.rows.Block;

/**
 * A few centred rows, each followed by a 1 for the intercept. They are few enough to stay in cache
 * from their scores to their gradient. A factor array has an entry for each row.
 */
interface Tile {
  int capacity();

  void load(Block block, int from, int rows);

  void score(double[] point, int pointAt, double[] scores);

  /** Adds Σ factor · x. */
  void addRows(double[] factors, double[] sums, int at);

  /** Adds each parameter's Σ factor · x and Σ factor · x², side by side to share a cache line. */
  void addMoments(double[] factors, double[] sums, int at);

  /** Adds Σ factor · xxᵀ to a {@link Triangle}. */
  void addProducts(double[] factors, double[] sums, int at);
}
