package dev.quorate.data.text;

import dev.quorate.data.raw.Phrases;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cell's bytes as text. */
public final class Cells {
  private static final Set<String> MISSING =
      Set.of("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "null", "NULL", "\\N");
  private static final Set<String> MISSING_NUMBER =
      Set.of("na", "n.a.", "none", "-", "--", ".", "\u2013", "\u2014");

  private Cells() {}

  /** Without the blanks and quotes around it. Bytes that are not UTF-8 become U+FFFD. */
  public static String text(byte[] bytes, int start, int end) {
    String cell = new String(bytes, start, end - start, StandardCharsets.UTF_8).strip();
    if (cell.length() >= 2 && cell.charAt(0) == '"' && cell.endsWith("\"")) {
      return cell.substring(1, cell.length() - 1)
          .replace("\"\"", "\"")
          .replace("\r\n", "\n")
          .strip();
    }
    return cell;
  }

  /** Refuses a cell that lost characters in {@link #text}, since two such cells may look alike. */
  public static String requireUtf8(String cell, long offset, @Nullable String column) {
    if (cell.indexOf('\ufffd') >= 0) {
      throw new Fault(
          offset,
          column,
          Phrases.quoted(cell) + " is not UTF-8 text. Save the file as CSV in UTF-8.");
    }
    return cell;
  }

  public static boolean isMissing(String cell) {
    return MISSING.contains(cell);
  }

  /** Among numbers there are more marks, since none of them could be a level. */
  public static boolean isMissingNumber(String cell) {
    if (isMissing(cell)) {
      return true;
    }
    String lower = cell.toLowerCase(Locale.ROOT);
    return isMissing(lower) || MISSING_NUMBER.contains(lower);
  }
}
