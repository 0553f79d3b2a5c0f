package dev.quorate.data.text;

import dev.quorate.data.raw.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * Whole lines of a file in a buffer that is used again, with the position of every byte that may
 * end a cell. Mark 0 lies just before the text, so cell i is what lies between marks i and i + 1.
 */
public final class Window {
  private final byte delimiter;
  private final byte newline;
  private byte[] text = new byte[0];
  private int[] marks = new int[0];
  private int markCount;
  private long origin;

  public Window(byte delimiter, byte newline) {
    this.delimiter = delimiter;
    this.newline = newline;
  }

  /** Leaves out a line that is cut short, unless it is the file's last. */
  public void load(OpenFile file, long from, long to) {
    int length = Math.toIntExact(to - from);
    reserve(length);
    file.read(from, text, length);
    if (to == file.size()) {
      text[length++] = newline;
    }
    origin = from;
    mark(length);
  }

  public void hold(byte[] lines) {
    reserve(lines.length);
    System.arraycopy(lines, 0, text, 0, lines.length);
    origin = 0;
    mark(lines.length);
  }

  /** At least eight bytes can be read at any position up to the last mark. */
  public byte[] text() {
    return text;
  }

  public int[] marks() {
    return marks;
  }

  public int markCount() {
    return markCount;
  }

  public byte delimiter() {
    return delimiter;
  }

  public byte newline() {
    return newline;
  }

  public String cell(int cell) {
    return Cells.text(text, marks[cell] + 1, marks[cell + 1]);
  }

  public boolean isBlank(int cell) {
    int start = marks[cell] + 1;
    return start == marks[cell + 1] || (text[start] <= '"' && cell(cell).isEmpty());
  }

  /** A fault whose message begins with the cell's text. */
  public Fault fault(int cell, @Nullable String column, String problem) {
    return new Fault(offset(marks[cell] + 1), column, Phrases.quoted(cell(cell)) + " " + problem);
  }

  /** The place in the file of a position in the text. */
  public long offset(int position) {
    return origin + position;
  }

  private void reserve(int length) {
    int needed = length + 2 * Delimiters.STEP;
    if (text.length < needed) {
      text = new byte[needed + needed / 8];
      marks = new int[text.length];
      marks[0] = -1;
    }
  }

  private void mark(int length) {
    while (length > 0 && text[length - 1] != newline) {
      length--;
    }
    markCount = Delimiters.find(text, length, delimiter, marks);
  }
}
