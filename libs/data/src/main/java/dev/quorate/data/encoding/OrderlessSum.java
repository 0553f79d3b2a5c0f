package dev.quorate.data.encoding;

import dev.quorate.data.raw.BytesIn;
import dev.quorate.data.raw.BytesOut;

/**
 * A sum that comes out the same to the last bit in whatever order and grouping its terms are added.
 * Each term is cut into digits at fixed powers of 2³², and the three highest places in use are
 * summed exactly: the binning of Demmel and Nguyen's reproducible summation.
 */
final class OrderlessSum {
  private static final int PLACES = 3;
  private static final int PLACE_BITS = 32;

  private final long[] digits = new long[PLACES];
  private int top = Math.floorDiv(Double.MIN_EXPONENT - 1, PLACE_BITS);

  void add(double term) {
    raiseTo(Math.floorDiv(Math.getExponent(term), PLACE_BITS));
    for (int place = 0; place < PLACES; place++) {
      int exponent = PLACE_BITS * (top - place);
      long digit = (long) Math.scalb(term, -exponent);
      digits[place] += digit;
      term -= Math.scalb((double) digit, exponent);
    }
  }

  void add(OrderlessSum other) {
    raiseTo(other.top);
    int shift = top - other.top;
    for (int place = shift; place < PLACES; place++) {
      digits[place] += other.digits[place - shift];
    }
  }

  double value() {
    double sum = 0;
    for (int place = PLACES - 1; place >= 0; place--) {
      sum += Math.scalb((double) digits[place], PLACE_BITS * (top - place));
    }
    return sum;
  }

  private void raiseTo(int place) {
    for (; top < place; top++) {
      System.arraycopy(digits, 0, digits, 1, PLACES - 1);
      digits[0] = 0;
    }
  }

  void write(BytesOut out) {
    out.putInt(top);
    for (long digit : digits) {
      out.putLong(digit);
    }
  }

  static OrderlessSum read(BytesIn in) {
    var sum = new OrderlessSum();
    sum.top = in.getInt();
    for (int place = 0; place < PLACES; place++) {
      sum.digits[place] = in.getLong();
    }
    return sum;
  }
}
