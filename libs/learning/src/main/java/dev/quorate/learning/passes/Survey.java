package dev.quorate.learning.passes;

/**
 * The features' counts, sums and sums of squares about the question's centre, then two sums for the
 * rows.
 */
public record Survey(double[] sums, long rows) {
  private static final int PER_FEATURE = 3;

  static int length(int features) {
    return PER_FEATURE * features + 2;
  }

  private int features() {
    return sums.length / PER_FEATURE;
  }

  /** Whether every row stores a value for the feature. */
  public boolean isFull(int feature) {
    return (long) sums[feature] == rows;
  }

  public double mean(int feature) {
    return sums[features() + feature] / rows;
  }

  public double meanSquare(int feature) {
    return sums[2 * features() + feature] / rows;
  }

  public boolean isSparse() {
    return sums[sums.length - 2] > 0;
  }

  /** The mean over sparse rows of the square of a row's entries, the intercept's included. */
  public double meanSquaredEntries() {
    return sums[sums.length - 1] / rows;
  }
}
