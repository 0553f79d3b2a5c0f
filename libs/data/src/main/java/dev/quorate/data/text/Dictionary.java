package dev.quorate.data.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct texts of a column as they appear. A cell seen before costs no allocation.
 */
public final class Dictionary {
  private final @Nullable String column;
  private final Map<Slice, Integer> codes = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final Slice probe = new Slice();

  public Dictionary(@Nullable String column) {
    this.column = column;
  }

  /** Cells that differ only in blanks or quotes have codes of their own, with equal texts. */
  public int code(Window window, int cell) {
    int start = window.marks()[cell] + 1;
    Integer code = codes.get(probe.of(window.text(), start, window.marks()[cell + 1]));
    return code == null ? add(Cells.strictText(window, cell, column)) : code;
  }

  public boolean isMissing(int code) {
    return texts.get(code).isEmpty();
  }

  /** The text of each code, which is empty for a missing cell. Numbering then starts afresh. */
  public List<String> take() {
    List<String> taken = List.copyOf(texts);
    texts.clear();
    codes.clear();
    return taken;
  }

  private int add(String text) {
    byte[] bytes = Arrays.copyOfRange(probe.bytes, probe.start, probe.end);

    codes.put(new Slice().of(bytes, 0, bytes.length), texts.size());
    texts.add(Cells.isMissing(text) ? "" : text);
    return texts.size() - 1;
  }

  /** Comparable, so that the map stays quick when many hashes collide. */
  private static final class Slice implements Comparable<Slice> {
    private byte[] bytes = new byte[0];
    private int start;
    private int end;

    Slice of(byte[] bytes, int start, int end) {
      this.bytes = bytes;
      this.start = start;
      this.end = end;
      return this;
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int i = start; i < end; i++) {
        hash = 31 * hash + bytes[i];
      }
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Slice slice
          && Arrays.equals(bytes, start, end, slice.bytes, slice.start, slice.end);
    }

    @Override
    public int compareTo(Slice other) {
      return Arrays.compare(bytes, start, end, other.bytes, other.start, other.end);
    }
  }
}
