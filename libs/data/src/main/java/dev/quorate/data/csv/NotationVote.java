package dev.quorate.data.csv;

import dev.quorate.data.text.Fault;
import dev.quorate.data.text.Notation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides from the numeric columns of a sample whether a table has decimal points or commas. */
final class NotationVote {
  private final byte separator;
  private int points;
  private int commas;
  private @Nullable Supplier<Fault> doubt;

  NotationVote(byte separator) {
    this.separator = separator;
  }

  void add(SampledColumn column, String name) {
    points += column.count(Spelling.POINT);
    commas += column.count(Spelling.COMMA);
    // Semicolons are the separator of the countries that write a thousand as 1.000.
    Spelling ambiguous =
        separator == ';' && column.count(Spelling.AMBIGUOUS_POINT) > 0
            ? Spelling.AMBIGUOUS_POINT
            : Spelling.AMBIGUOUS_COMMA;
    if (doubt == null && column.count(ambiguous) > 0) {
      doubt =
          () ->
              column.faultAtFirst(
                  cell -> Spelling.of(cell) == ambiguous,
                  name,
                  "may have a decimal mark or a thousands separator, and no other number tells which."
                      + " Save the file with commas between cells, decimal points and no thousands separators.");
    }
  }

  Notation result() {
    if (points + commas > 0) {
      return commas > points ? Notation.COMMA : Notation.POINT;
    }
    if (doubt != null) {
      throw doubt.get();
    }
    return Notation.PLAIN;
  }
}
