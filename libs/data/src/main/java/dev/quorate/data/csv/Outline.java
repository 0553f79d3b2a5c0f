package dev.quorate.data.csv;

import dev.quorate.data.text.Notation;
import dev.quorate.data.text.TextFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's header and rows lie.
 *
 * @param header null if the first row is data
 * @param titles how many rows above the table are skipped
 * @param rows the sampled data rows that have a cell for every column
 */
record Outline(
    byte separator,
    long start,
    int width,
    @Nullable SampledRow header,
    int titles,
    List<SampledRow> rows) {
  private static final int MOST_TITLES = 50;
  private static final int ROWS_COMPARED = 50;

  /**
   * The header is the row with most of the expected names or, if none has any, is told by its look.
   */
  static Outline of(TextFile file, Collection<String> expectedNames) {
    Sample sample = Sample.of(file);
    if (sample.head().isEmpty()) {
      // Finds the bad quote, if that is why there are no rows.
      new TableFormat(file, file.start(), sample.separator(), Notation.PLAIN, List.of())
          .scanRowStarts(start -> {});
      throw file.refuse("there are no rows.");
    }
    int named = rowWithNames(sample, expectedNames);
    int top = named >= 0 ? named : firstBelowTitles(sample);
    SampledRow first = sample.head().get(top);
    List<SampledRow> rows = new ArrayList<>(sample.head().subList(top + 1, sample.head().size()));
    rows.addAll(sample.rest());
    rows.removeIf(row -> row.width() < first.width());
    if (named >= 0
        || looksLikeHeader(first, rows.subList(0, Math.min(rows.size(), ROWS_COMPARED)), rows)) {
      return new Outline(sample.separator(), first.end(), first.width(), first, top, rows);
    }
    rows.addFirst(first);
    return new Outline(sample.separator(), first.start(), first.width(), null, top, rows);
  }

  List<String> names() {
    return header == null ? Header.numbers(width) : header.cells();
  }

  private static int rowWithNames(Sample sample, Collection<String> expectedNames) {
    Set<String> expected = expectedNames.stream().map(Header::fold).collect(Collectors.toSet());
    int best = -1;
    int bestScore = 0;
    for (int i = 0; i < Math.min(MOST_TITLES, sample.head().size()); i++) {
      SampledRow row = sample.head().get(i);
      int matches = 0;
      for (String cell : row.cells()) {
        matches += expected.contains(Header.fold(cell)) ? 1 : 0;
      }
      int score =
          matches == 0
              ? 0
              : 2 * Math.min(matches, expected.size()) + (isTitle(row, sample.width()) ? 0 : 1);
      if (score > bestScore) {
        best = i;
        bestScore = score;
      }
      if (score > 2 * expected.size() || isData(row, sample.width())) {
        break;
      }
    }
    return best;
  }

  /**
   * No header is looked for below such a row, or a cell equal to a name would hide the rows above.
   */
  private static boolean isData(SampledRow row, int width) {
    return !isTitle(row, width) && 2 * numbers(row) > row.width();
  }

  private static int firstBelowTitles(Sample sample) {
    for (int i = 0; i < Math.min(MOST_TITLES, sample.head().size()); i++) {
      if (!isTitle(sample.head().get(i), sample.width())) {
        return i;
      }
    }
    return 0;
  }

  /** A title or a "name: value" pair, which a spreadsheet pads with empty cells. */
  private static boolean isTitle(SampledRow row, int width) {
    return Spelling.of(row.cells().getFirst()) == Spelling.WORD
        && row.filled() <= 2
        && row.filled() < width
        && (row.width() != width || row.cells().getLast().isEmpty());
  }

  private static long numbers(SampledRow row) {
    return row.cells().stream().filter(cell -> Spelling.of(cell).isNumber()).count();
  }

  /**
   * Words above numbers; in a table of words alone, words that do not recur; or pandas's 0, 1, 2.
   */
  private static boolean looksLikeHeader(
      SampledRow first, List<SampledRow> nearby, List<SampledRow> all) {
    if (nearby.isEmpty()) {
      return numbers(first) == 0;
    }
    int numeric = 0;
    int wordsAboveNumbers = 0;
    boolean counting = first.width() >= 4;
    for (int column = 0; column < first.width(); column++) {
      String cell = first.cells().get(column);
      var below = new SampledColumn(nearby, column);
      if (below.isNumeric() && below.numbers() > 0) {
        numeric++;
        wordsAboveNumbers += Spelling.of(cell) == Spelling.WORD ? 1 : 0;
      }
      counting &= cell.equals(Integer.toString(column));
    }
    if (numeric > 0) {
      return counting || 2 * wordsAboveNumbers >= numeric;
    }
    return IntStream.range(0, first.width())
        .noneMatch(column -> new SampledColumn(all, column).contains(first.cells().get(column)));
  }
}
