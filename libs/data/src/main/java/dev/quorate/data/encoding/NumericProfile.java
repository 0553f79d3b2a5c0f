package dev.quorate.data.encoding;

import dev.quorate.data.raw.BytesIn;
import dev.quorate.data.raw.BytesOut;
import dev.quorate.learning.rows.DenseBlock;

/** The sums and the missing cells of a table's numeric columns. */
final class NumericProfile {
  private final OrderlessSum[] sums;
  private final long[] missing;

  NumericProfile(int columns) {
    sums = new OrderlessSum[columns];
    missing = new long[columns];
    for (int column = 0; column < columns; column++) {
      sums[column] = new OrderlessSum();
    }
  }

  void add(DenseBlock block, boolean hasMissing) {
    double[] totals = new double[sums.length];
    for (int row = 0; row < block.rows(); row++) {
      if (hasMissing) {
        addWithGaps(block.values(), row * block.width(), totals);
      } else {
        addComplete(block.values(), row * block.width(), totals);
      }
    }
    for (int column = 0; column < totals.length; column++) {
      sums[column].add(totals[column]);
    }
  }

  private static void addComplete(double[] values, int at, double[] totals) {
    for (int column = 0; column < totals.length; column++) {
      totals[column] += values[at + column];
    }
  }

  private void addWithGaps(double[] values, int at, double[] totals) {
    for (int column = 0; column < totals.length; column++) {
      if (Double.isNaN(values[at + column])) {
        missing[column]++;
      } else {
        totals[column] += values[at + column];
      }
    }
  }

  long missing(int column) {
    return missing[column];
  }

  /** Zero for a column with no values. */
  double mean(int column, long rows) {
    return sums[column].value() / (double) Math.max(1, rows - missing[column]);
  }

  void write(BytesOut out) {
    for (int column = 0; column < sums.length; column++) {
      sums[column].write(out.putLong(missing[column]));
    }
  }

  /** Adds what another profile wrote. */
  void merge(BytesIn in) {
    for (int column = 0; column < sums.length; column++) {
      missing[column] += in.getLong();
      sums[column].add(OrderlessSum.read(in));
    }
  }
}
