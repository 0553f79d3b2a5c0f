package dev.quorate.data.csv;

import dev.quorate.api.jobs.DataSpec;
import dev.quorate.data.raw.Column;
import dev.quorate.data.raw.Phrases;
import dev.quorate.data.raw.Schema;
import dev.quorate.data.text.Notation;
import dev.quorate.data.text.Survey;
import dev.quorate.data.text.TextFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out how to read a table, from a sample of it. */
public final class Tables {
  private Tables() {}

  /** For training: settles the columns and their types as well. */
  public static Survey survey(TextFile file, DataSpec data, boolean classified) {
    String label = data.label();
    Sample sample = Sample.of(file);
    // A label such as 5 may be a position, and then a cell that says 5 shows no header.
    boolean named = label != null && !Header.isPosition(label, sample.width());
    Outline outline = Outline.of(sample, named ? List.of(label) : List.of());
    List<String> names = outline.names();
    var header = new Header(file, names);
    if (label == null) {
      throw file.refuse(
          "say which column to predict, with data.label or --label. " + header.describe());
    }
    int labelColumn = header.column(label, "data.label");
    BitSet ignored = columns(header, data.ignore(), "data.ignore");
    BitSet categorical = columns(header, data.categorical(), "data.categorical");
    if (ignored.get(labelColumn)) {
      throw file.refuse(
          "the label "
              + Phrases.quoted(label)
              + " is also listed under data.ignore. Remove it there.");
    }

    List<String> notes = notes(outline);
    List<Column> columns = new ArrayList<>();
    var notation = new NotationVote(outline.separator());
    for (int column = ignored.nextClearBit(0);
        column < names.size();
        column = ignored.nextClearBit(column + 1)) {
      String name = names.get(column);
      var sampled = new SampledColumn(outline.rows(), column);
      if (column == labelColumn) {
        if (!classified) {
          notation.add(sampled, name);
        }
      } else if (name.isEmpty()) {
        if (sampled.count(Spelling.MISSING) < outline.rows().size()) {
          notes.add("Column " + (column + 1) + " has no name and is left out.");
        }
      } else if (categorical.get(column)) {
        columns.add(new Column(name, Column.Type.CATEGORICAL));
      } else if (sampled.isNumeric()) {
        notation.add(sampled, name);
        columns.add(new Column(name, Column.Type.NUMERIC));
      } else {
        sampled.requireLevels(name);
        columns.add(new Column(name, Column.Type.TEXT));
      }
    }
    header.requireUsable(columns.stream().map(Column::name).toList());
    header.requireUsable(List.of(names.get(labelColumn)));
    if (columns.isEmpty()) {
      throw file.refuse(
          "there is no column to learn from besides the label. Columns are separated by commas, semicolons, tabs or bars.");
    }
    var schema =
        new Schema(
            Schema.Shape.TABLE,
            columns,
            names.get(labelColumn),
            classified,
            outline.header() == null ? names.size() : 0,
            data.missing());
    TableFormat format = format(file, outline, notation, names);
    return new Survey(format, schema, estimateRows(file, outline), columns.size(), notes);
  }

  /**
   * For a file that is to be read as the training file was, though it may be written another way.
   */
  public static TableFormat matching(TextFile file, Schema schema) {
    List<String> wanted = new ArrayList<>(schema.columns().stream().map(Column::name).toList());
    wanted.add(schema.label());
    Sample sample = Sample.of(file);
    Outline outline =
        schema.positions() > 0 ? Outline.withoutHeader(sample) : Outline.of(sample, wanted);
    List<String> names =
        schema.positions() > 0 ? byPosition(file, schema, outline) : outline.names();
    Set<String> numeric =
        schema.numericColumns().stream()
            .map(column -> Header.fold(column.name()))
            .collect(Collectors.toSet());
    var notation = new NotationVote(outline.separator());
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      if (numeric.contains(Header.fold(name))
          || (!schema.classified() && name.equals(schema.label()))) {
        notation.add(new SampledColumn(outline.rows(), column), name);
      }
    }
    return format(file, outline, notation, names);
  }

  private static List<String> byPosition(TextFile file, Schema schema, Outline outline) {
    if (!schema.numericColumns().isEmpty() && outline.beginsWithWordsAlone()) {
      throw file.refuse(
          "the first row looks like a header, but the training file had none, so columns go by their places. Remove the row.");
    }
    int width = outline.width();
    List<String> names = new ArrayList<>(Header.numbers(schema.positions()));
    if (width == names.size() - 1) {
      names.remove(schema.label());
    }
    if (width != names.size()) {
      throw file.refuse(
          "the table has "
              + Phrases.counted(width, "column")
              + ". The training file had no header, so the same "
              + names.size()
              + " are needed in the same order, with or without the label.");
    }
    return names;
  }

  private static BitSet columns(Header header, List<String> names, String field) {
    var columns = new BitSet();
    for (String name : names) {
      columns.set(header.column(name, field));
    }
    return columns;
  }

  private static TableFormat format(
      TextFile file, Outline outline, NotationVote vote, List<String> names) {
    Notation notation = vote.result();
    Totals.refuse(outline, notation);
    return new TableFormat(file, outline.start(), outline.separator(), notation, names);
  }

  private static List<String> notes(Outline outline) {
    List<String> notes = new ArrayList<>();
    if (outline.titles() > 0) {
      notes.add("Skipped " + Phrases.counted(outline.titles(), "title row") + " above the table.");
    }
    if (outline.header() == null) {
      notes.add("The file has no header, so its columns go by their numbers.");
    }
    return notes;
  }

  private static long estimateRows(TextFile file, Outline outline) {
    double bytes = 0;
    for (SampledRow row : outline.rows()) {
      bytes += (double) (row.end() - row.start());
    }
    return Math.round(outline.rows().size() / bytes * (double) (file.size() - outline.start()));
  }
}
