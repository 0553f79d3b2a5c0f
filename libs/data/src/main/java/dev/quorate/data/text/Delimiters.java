package dev.quorate.data.text;

import java.util.Arrays;

/**
 * Finds the bytes that give text its structure: one chosen delimiter, and everything up to '#',
 * which takes in blanks, line ends and the quote.
 *
 * <p>It tests eight bytes at a time in a long. The Vector API would test more, but is very slow
 * until it has been compiled, and a file is read once, at the start of a process.
 */
final class Delimiters {
  /** The bytes covered by one mask. Both arrays must be this much longer than the text. */
  static final int STEP = Long.SIZE;

  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f * ONES;
  private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

  private Delimiters() {}

  /** Writes the positions from index 1 on, and returns the index after the last. */
  static int find(byte[] text, int length, byte delimiter, int[] marks) {
    Arrays.fill(text, length, length + STEP, (byte) '0');
    int count = 1;
    for (int from = 0; from < length; from += STEP) {
      count = append(mask(text, from, delimiter * ONES), from, marks, count);
    }
    return count;
  }

  private static long mask(byte[] text, int from, long delimiters) {
    long mask = 0;
    for (int i = 0; i < STEP; i += Long.BYTES) {
      long word = Words.at(text, from + i);
      long low = word & LOW_BITS;
      // Each sum carries into a byte's high bit unless the byte is one that we look for.
      long ordinary = ((low + (0x7f - '#') * ONES) & ((low ^ delimiters) + LOW_BITS)) | word;
      mask |= ((~(ordinary | LOW_BITS) * GATHER_HIGH_BITS) >>> 56) << i;
    }
    return mask;
  }

  /** Writes twelve at a time, needed or not, so that the loop's end is seldom mispredicted. */
  private static int append(long mask, int from, int[] marks, int count) {
    int end = count + Long.bitCount(mask);
    for (int next = count; next < end; next += 12) {
      for (int i = 0; i < 12; i++) {
        marks[next + i] = from + Long.numberOfTrailingZeros(mask);
        mask &= mask - 1;
      }
    }
    return end;
  }
}
