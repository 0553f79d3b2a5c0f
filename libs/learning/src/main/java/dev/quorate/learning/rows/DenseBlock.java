package dev.quorate.learning.rows;

/** Rows of equal width, one after another. The arrays may be longer than the rows need. */
public record DenseBlock(int rows, int width, double[] values, double[] labels) implements Block {
  @Override
  public long size() {
    return (long) rows * width;
  }

  @Override
  public long bytes() {
    return (long) Double.BYTES * (values.length + labels.length);
  }
}
