package dev.quorate.learning.passes;

/**
 * The sums of a survey: three for each feature, about the question's centre, then two for the rows.
 */
public record Survey(double[] sums, long rows) {
  static final int PER_FEATURE = 3;

  static int length(int features) {
    return PER_FEATURE * features + 2;
  }

  /** Whether every row stores a value for the feature. */
  public boolean isFull(int feature) {
    return (long) sums[PER_FEATURE * feature] == rows;
  }

  public double mean(int feature) {
    return sums[PER_FEATURE * feature + 1] / rows;
  }

  public double meanSquare(int feature) {
    return sums[PER_FEATURE * feature + 2] / rows;
  }

  public boolean isSparse() {
    return sums[sums.length - 2] > 0;
  }

  /** The mean over sparse rows of the square of a row's entries, the intercept's included. */
  public double meanSquaredEntries() {
    return sums[sums.length - 1] / rows;
  }
}
