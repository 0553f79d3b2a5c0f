package dev.quorate.data.models;

import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.learning.Weights;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Writes a model's weights as CSV: a row for each feature, and a column for each output. */
public final class CsvExport {
  private CsvExport() {}

  public static void write(Model model, Writer out) {
    Weights weights = model.weights();
    List<String> header = new ArrayList<>(List.of("feature"));
    header.addAll(
        model.type() == ModelSpec.Type.SOFTMAX ? model.encoding().classes() : List.of("weight"));
    var table = new CsvTable(out, header);
    int start = 0;
    for (String name : model.encoding().featureNames()) {
      row(table, name, weights.values(), start, weights.outputs());
      start += weights.outputs();
    }
    if (model.spec().model().intercept()) {
      row(table, "(intercept)", weights.intercepts(), 0, weights.outputs());
    }
    table.finish();
  }

  private static void row(CsvTable table, String name, double[] values, int start, int count) {
    table.text(name);
    for (int i = start; i < start + count; i++) {
      table.number(values[i]);
    }
    table.endRow();
  }
}
