package dev.quorate.data.text;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cell's bytes as text. */
public final class Cells {
  static final String SAVE_AS_UTF8 =
      "Save the file as CSV in UTF-8, which Excel calls \"CSV UTF-8\".";
  public static final String NOT_UTF8 = "is not UTF-8 text. " + SAVE_AS_UTF8;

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

  /**
   * As {@link #text}, but refuses bytes that are not UTF-8, since two such cells may look alike.
   */
  public static String strictText(Window window, int cell, @Nullable String column) {
    String text = window.cell(cell);
    int start = window.marks()[cell] + 1;
    if (mayBeGarbled(text)) {
      try {
        StandardCharsets.UTF_8
            .newDecoder()
            .decode(ByteBuffer.wrap(window.text(), start, window.marks()[cell + 1] - start));
      } catch (CharacterCodingException _) {
        throw window.fault(cell, column, NOT_UTF8);
      }
    }
    return text;
  }

  public static boolean mayBeGarbled(String text) {
    return text.indexOf('\ufffd') >= 0;
  }

  /** The same for spellings that a reader would take for one word: "New York" and "NEW YORK." */
  public static String fold(String text) {
    boolean ascii = text.chars().allMatch(character -> character < 0x80);
    String plain = ascii ? text : Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
    String lower = plain.toLowerCase(Locale.ROOT);
    return lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower;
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
