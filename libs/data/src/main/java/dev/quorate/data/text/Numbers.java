package dev.quorate.data.text;

import ch.randelshofer.fastdoubleparser.JsonDoubleParser;

/**
 * Turns cells into numbers, for one thread.
 *
 * <p>Measured values are written to a few digits and so recur, and parsing one costs mostly
 * mispredicted branches. So the parser's answer for each cell of up to eight bytes is remembered,
 * and a row is first looked up in that memo with no branch at all.
 */
public final class Numbers {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
  private static final int MOST_MEMO_BITS = 18;
  private static final int TEXT_BYTES_PER_MEMO_ENTRY = 128;

  private final Notation notation;
  private final int hashShift;

  /** Pairs of a cell's key and its value's bits. */
  private final long[] memo;

  private final byte[] tidied = new byte[40];
  private int[] misses = new int[256];

  public Numbers(Notation notation, long textBytes) {
    int bits =
        Math.clamp(
            Long.SIZE - Long.numberOfLeadingZeros(textBytes / TEXT_BYTES_PER_MEMO_ENTRY),
            8,
            MOST_MEMO_BITS);
    this.notation = notation;
    this.hashShift = Long.SIZE - bits;
    this.memo = new long[2 << bits];
  }

  /**
   * Reads the window's cell {@code base + cells[i]} into {@code values[at + i]}, for each i below
   * the count. A missing cell becomes NaN, and one that is no number becomes infinite.
   *
   * @return whether all are finite
   */
  public boolean read(Window window, int base, int[] cells, int count, double[] values, int at) {
    if (misses.length < count) {
      misses = new int[2 * count];
    }
    byte[] text = window.text();
    int[] marks = window.marks();
    int missCount = recall(text, marks, base, cells, count, values, at);
    boolean finite = true;
    for (int miss = 0; miss < missCount; miss++) {
      int i = misses[miss];
      int cell = base + cells[i];
      double value = learn(text, marks[cell] + 1, marks[cell + 1]);
      values[at + i] = value;
      finite &= Double.isFinite(value);
    }
    return finite;
  }

  private int recall(
      byte[] text, int[] marks, int base, int[] cells, int count, double[] values, int at) {
    int missCount = 0;
    for (int i = 0; i < count; i++) {
      int cell = base + cells[i];
      int start = marks[cell] + 1;
      int length = marks[cell + 1] - start;
      long key = key(text, start, length);
      int slot = slot(key);
      values[at + i] = Double.longBitsToDouble(memo[slot + 1]);
      long difference = (memo[slot] ^ key) | unkeyed(length);
      misses[missCount] = i;
      missCount += (int) ((difference | -difference) >>> 63);
    }
    return missCount;
  }

  private double learn(byte[] text, int start, int end) {
    double value = parse(text, start, end);
    if (unkeyed(end - start) == 0 && Double.isFinite(value)) {
      long key = key(text, start, end - start);
      int slot = slot(key);
      memo[slot] = key;
      memo[slot + 1] = Double.doubleToRawLongBits(value);
    }
    return value;
  }

  /** Zero for a length from 1 to 8. */
  private static int unkeyed(int length) {
    return (length - 1) >>> 3;
  }

  /**
   * Inverted, so that the zeros of padding and of an empty slot stand for 0xff, which no text has.
   */
  private static long key(byte[] text, int start, int length) {
    return ~Words.at(text, start) << (-Byte.SIZE * length);
  }

  private int slot(long key) {
    return 2 * (int) ((key * GOLDEN_RATIO) >>> hashShift);
  }

  private double parse(byte[] text, int start, int end) {
    if (notation != Notation.COMMA && looksPlain(text, start, end)) {
      return parsePlain(text, start, end, text, start, end);
    }
    int length = tidy(text, start, end);
    return looksPlain(tidied, 0, length)
        ? parsePlain(tidied, 0, length, text, start, end)
        : notation.parse(Cells.text(text, start, end));
  }

  /** JSON's grammar has the library's quickest parser, and does not take "1f" or "0x1p3". */
  private double parsePlain(byte[] plain, int from, int to, byte[] text, int start, int end) {
    try {
      return JsonDoubleParser.parseDouble(plain, from, to - from);
    } catch (NumberFormatException e) {
      return notation.parse(Cells.text(text, start, end));
    }
  }

  /** Spares the common oddities the cost of an exception. */
  private static boolean looksPlain(byte[] text, int start, int end) {
    return start < end
        && (char) (text[start] - '-') <= '9' - '-'
        && (char) (text[end - 1] - '0') <= 9;
  }

  /** Copies a cell without its blanks, quotes and plus sign, and with a decimal point. */
  private int tidy(byte[] text, int start, int end) {
    while (start < end && text[start] == ' ') {
      start++;
    }
    while (start < end && (text[end - 1] == ' ' || text[end - 1] == '\r')) {
      end--;
    }
    if (end - start >= 2 && text[start] == '"' && text[end - 1] == '"') {
      start++;
      end--;
    }
    if (start < end && text[start] == '+' && text[start + 1] != '-') {
      start++;
    }
    int length = end - start <= tidied.length ? end - start : 0;
    for (int i = 0; i < length; i++) {
      byte character = text[start + i];
      boolean swapped = notation == Notation.COMMA && (character == ',' || character == '.');
      tidied[i] = swapped ? (byte) (',' + '.' - character) : character;
    }
    return length;
  }
}
