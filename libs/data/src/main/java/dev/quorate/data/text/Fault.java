package dev.quorate.data.text;

import dev.quorate.data.raw.Phrases;
import org.jspecify.annotations.Nullable;

/** Something wrong at a place in a file. {@link TextFile#explain} finds the line and words it. */
public final class Fault extends RuntimeException {
  private final long offset;
  private final @Nullable String column;

  public Fault(long offset, @Nullable String column, String problem) {
    super(problem);
    this.offset = offset;
    this.column = column;
  }

  public Fault(long offset, String problem) {
    this(offset, null, problem);
  }

  long offset() {
    return offset;
  }

  String describe(long line) {
    return "line "
        + line
        + (column == null ? "" : ", column " + Phrases.quoted(column))
        + ": "
        + getMessage();
  }
}
