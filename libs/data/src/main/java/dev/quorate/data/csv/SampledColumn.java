package dev.quorate.data.csv;

import dev.quorate.data.raw.Phrases;
import dev.quorate.data.text.Cells;
import dev.quorate.data.text.Fault;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The sampled cells of one column, and what they suggest. */
final class SampledColumn {
  private static final int FEW_LEVELS = 12;
  private static final int MANY_CELLS = 200;

  private final List<SampledRow> rows;
  private final int column;
  private final Map<Spelling, Integer> counts = new EnumMap<>(Spelling.class);

  SampledColumn(List<SampledRow> rows, int column) {
    this.rows = rows;
    this.column = column;
    for (SampledRow row : rows) {
      Spelling spelling = Spelling.of(row.cells().get(column));
      counts.put(spelling, count(spelling) + 1);
    }
  }

  int count(Spelling spelling) {
    return counts.getOrDefault(spelling, 0);
  }

  int numbers() {
    return rows.size() - count(Spelling.MISSING) - count(Spelling.WORD);
  }

  /** Words among at least as many numbers are mistakes, which the reader will report. */
  boolean isNumeric() {
    return numbers() >= count(Spelling.WORD);
  }

  boolean contains(String cell) {
    return rows.stream().anyMatch(row -> row.cells().get(column).equals(cell));
  }

  Fault faultAtFirst(Predicate<String> test, String name, String problem) {
    SampledRow row =
        rows.stream().filter(each -> test.test(each.cells().get(column))).findFirst().orElseThrow();
    return new Fault(row.start(), name, Phrases.quoted(row.cells().get(column)) + " " + problem);
  }

  /** Refuses text that would make a level of nearly every value, and so a useless model. */
  void requireLevels(String name) {
    List<String> cells =
        rows.stream()
            .map(row -> row.cells().get(column))
            .filter(cell -> !Cells.isMissing(cell))
            .toList();
    Set<String> distinct = new HashSet<>(cells);
    Set<String> words = distinct.stream().filter(SampledColumn::isWord).collect(Collectors.toSet());
    String ways =
        " the column under data.ignore, or under data.categorical for one feature per value.";
    if (mostlyMatch(distinct, Patterns.DATE)) {
      throw faultAtFirst(
          Patterns.DATE.asMatchPredicate(),
          name,
          "looks like a date or a time, which is not read as a number. List" + ways);
    }
    if (words.size() > Math.min(FEW_LEVELS, cells.size() / 2)
        && mostlyMatch(words, Patterns.QUANTITY)) {
      throw faultAtFirst(
          Patterns.QUANTITY.asMatchPredicate().and(words::contains),
          name,
          "looks like a number with a unit or a sign around it. Write plain numbers, or list"
              + ways);
    }
    if (cells.size() >= MANY_CELLS && distinct.size() > 0.98 * cells.size()) {
      throw faultAtFirst(
          words::contains,
          name,
          "looks like an identifier, since hardly any two rows share a value. List" + ways);
    }
  }

  private static boolean isWord(String cell) {
    return Spelling.of(cell) == Spelling.WORD;
  }

  private static boolean mostlyMatch(Set<String> cells, Pattern pattern) {
    return 2 * cells.stream().filter(cell -> pattern.matcher(cell).matches()).count()
        > cells.size();
  }

  /** Compiled only when a table has text. */
  private static final class Patterns {
    private static final String MONTH =
        "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    static final Pattern DATE =
        Pattern.compile(
            "(?i)(?:[a-z]{3,9},? )?(?:"
                + String.join(
                    "|",
                    "\\d{4}[-/.\u5e74] ?\\d\\d?[-/.\u6708] ?\\d\\d?",
                    "\\d\\d?[-/.] ?\\d\\d?[-/.] ?(?:\\d{4}|\\d\\d)",
                    "(?:19|20)\\d\\d-[01]\\d",
                    "\\d{8}T\\d+",
                    "\\d\\d?:\\d\\d",
                    "\\d\\d?(?:st|nd|rd|th|\\.)?[- ]?" + MONTH + "[- ,]*\\d{2,4}",
                    MONTH + " +\\d\\d?(?:st|nd|rd|th)?,? \\d{2,4}")
                + ")(?:\\D.{0,40})?");
    static final Pattern QUANTITY =
        Pattern.compile(
            "(?:[-+(\\p{Sc}]{1,3}\\h?|[A-Z]{3}\\h)?\\p{Nd}[\\p{Nd}.,'\\h]{0,30}[\\p{L}\\p{Sc}%\u00b0\u00b2\u00b3/)-]{0,8}");

    private Patterns() {}
  }
}
