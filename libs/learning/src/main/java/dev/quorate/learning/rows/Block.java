package dev.quorate.learning.rows;

/**
 * Encoded rows that lie together in memory and never change. A label is the target for a linear
 * model, and otherwise the class's index; of two classes, 1 is the positive one.
 */
public sealed interface Block permits DenseBlock, SparseBlock {
  int rows();

  double[] labels();

  /** How many values a pass reads. */
  long size();

  /** The memory that the rows take. */
  long bytes();
}
