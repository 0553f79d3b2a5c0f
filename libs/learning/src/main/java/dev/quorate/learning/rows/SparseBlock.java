package dev.quorate.learning.rows;

/**
 * Compressed sparse rows: row r has the entries from {@code starts[r]} up to {@code starts[r + 1]},
 * each feature at most once, in rising order. The arrays may be longer than the rows need.
 */
public record SparseBlock(int rows, int[] starts, int[] features, double[] values, double[] labels)
    implements Block {
  @Override
  public long size() {
    return starts[rows];
  }

  @Override
  public long bytes() {
    return (long) Integer.BYTES * (starts.length + features.length)
        + (long) Double.BYTES * (values.length + labels.length);
  }
}
