package dev.quorate.data.csv;

import dev.quorate.api.jobs.DataSpec;
import dev.quorate.data.raw.Phrases;
import dev.quorate.data.raw.RawRows;
import dev.quorate.data.raw.Schema;
import dev.quorate.data.text.Cells;
import dev.quorate.data.text.Dictionary;
import dev.quorate.data.text.Fault;
import dev.quorate.data.text.Labels;
import dev.quorate.data.text.Notation;
import dev.quorate.data.text.Numbers;
import dev.quorate.data.text.RowReader;
import dev.quorate.data.text.Window;
import dev.quorate.learning.rows.DenseBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the columns that a schema names, wherever the file has them. */
final class TableReader implements RowReader {
  private final TableFormat format;
  private final boolean refusesMissing;
  private final int[] numericColumns;
  private final int[] categoricalColumns;
  private final int[] keptColumns;
  private final int labelColumn;
  private final int width;
  private final Numbers numbers;
  private final Dictionary[] levels;
  private final @Nullable Labels labels;

  private final List<String[]> kept = new ArrayList<>();
  private double[] values = new double[0];
  private double[] rowLabels = new double[0];
  private int rows;
  private int unlabelled;
  private boolean hasMissingNumbers;
  private boolean inDoubt;

  TableReader(TableFormat format, Schema schema, boolean labelled, List<String> keep) {
    this.format = format;
    this.refusesMissing = schema.missing() == DataSpec.Missing.ERROR;
    this.width = schema.columns().size();
    this.numbers = new Numbers(format.notation(), format.file().size());
    this.labels = labelled ? new Labels(schema.classified(), schema.label(), numbers) : null;

    var header = new Header(format.file(), format.names());
    List<String> wanted = new ArrayList<>();
    schema.numericColumns().forEach(column -> wanted.add(column.name()));
    int numeric = wanted.size();
    schema.categoricalColumns().forEach(column -> wanted.add(column.name()));
    int[] columns = header.columns(wanted, "the model needs");
    this.numericColumns = Arrays.copyOf(columns, numeric);
    this.categoricalColumns = Arrays.copyOfRange(columns, numeric, width);
    this.labelColumn = labelled ? header.columns(List.of(schema.label()), "holds the label")[0] : 0;
    this.keptColumns = header.columns(keep, "is to be kept");
    this.levels = new Dictionary[width - numeric];
    Arrays.setAll(levels, i -> new Dictionary(wanted.get(numeric + i)));
  }

  @Override
  public int read(Window window) {
    var splitter = new RowSplitter(window);
    while (splitter.next()) {
      addRow(window, splitter);
    }
    inDoubt = splitter.inDoubt();
    return splitter.used();
  }

  private void addRow(Window window, RowSplitter row) {
    int columns = format.names().size();
    if (row.width() != columns && (row.width() < columns || !row.isBlankFrom(columns))) {
      throw wrongWidth(row);
    }
    int first = row.first();
    double label = labels == null ? 0 : labels.read(window, first + labelColumn);
    if (Double.isNaN(label)) {
      unlabelled++;
      return;
    }
    if (rows == rowLabels.length) {
      rowLabels = Arrays.copyOf(rowLabels, 2 * rows + 1);
      values = Arrays.copyOf(values, Math.multiplyExact(rowLabels.length, width));
    }
    int at = rows * width;
    if (!numbers.read(window, first, numericColumns, numericColumns.length, values, at)) {
      checkMissing(window, first, at);
    }
    for (int i = 0; i < levels.length; i++) {
      values[at + numericColumns.length + i] =
          levels[i].code(window, first + categoricalColumns[i]);
    }
    if (keptColumns.length > 0) {
      keep(window, row);
    }
    rowLabels[rows++] = label;
  }

  private void checkMissing(Window window, int first, int at) {
    hasMissingNumbers = true;
    for (int i = 0; i < numericColumns.length; i++) {
      double value = values[at + i];
      int column = numericColumns[i];
      if (Double.isInfinite(value)) {
        throw window.fault(
            first + column, format.names().get(column), notANumber(window.cell(first + column)));
      }
      if (refusesMissing && Double.isNaN(value)) {
        throw window.fault(
            first + column,
            format.names().get(column),
            "is a missing number. Fill it in, or set data.missing to mean or zero.");
      }
    }
  }

  private String notANumber(String cell) {
    if (format.notation().accepts(cell) || cell.matches("(?i)[-+]?inf(inity)?")) {
      return "is not a finite number. Correct it, or leave the cell empty.";
    }
    if (Notation.POINT.accepts(cell) || Notation.COMMA.accepts(cell)) {
      return "is not written like the file's other numbers. Use one decimal mark throughout, and no thousands separators.";
    }
    return "is not a number. To treat the column as text, list it under data.categorical.";
  }

  private Fault wrongWidth(RowSplitter row) {
    String advice =
        row.width() < format.names().size()
            ? "Complete the row or remove it."
            : "A cell that holds the separator must be in quotes.";
    return new Fault(
        row.offset(),
        "the row has "
            + Phrases.counted(row.width(), "cell")
            + ", but the table has "
            + Phrases.counted(format.names().size(), "column")
            + ". "
            + advice);
  }

  private void keep(Window window, RowSplitter row) {
    String[] cells = new String[keptColumns.length];
    for (int i = 0; i < cells.length; i++) {
      int column = keptColumns[i];
      cells[i] = Cells.strictText(window, row.first() + column, format.names().get(column));
    }
    kept.add(cells);
  }

  @Override
  public boolean inDoubt() {
    return inDoubt;
  }

  @Override
  public RawRows take() {
    List<List<String>> takenLevels = new ArrayList<>();
    for (Dictionary dictionary : levels) {
      takenLevels.add(dictionary.take());
    }
    var taken =
        new RawRows(
            new DenseBlock(
                rows, width, Arrays.copyOf(values, rows * width), Arrays.copyOf(rowLabels, rows)),
            labels == null ? List.of() : labels.takeClasses(),
            takenLevels,
            hasMissingNumbers,
            unlabelled,
            List.copyOf(kept));
    rows = 0;
    unlabelled = 0;
    hasMissingNumbers = false;
    kept.clear();
    return taken;
  }
}
