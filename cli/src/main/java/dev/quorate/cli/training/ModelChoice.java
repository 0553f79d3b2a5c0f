package dev.quorate.cli.training;

import dev.quorate.api.BadInputException;
import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.data.raw.Phrases;
import dev.quorate.data.shards.Layout;
import dev.quorate.data.shards.RawShard;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** The model that a label calls for, and why. */
record ModelChoice(ModelSpec.Type type, String reason) {
  /** Shards are dealt from all over the file, so this is a fair sample even of a sorted one. */
  private static final int SAMPLED_ROWS = 50_000;

  private static final int MOST_NUMBERED_CLASSES = 20;
  private static final int FEWEST_ROWS_PER_CLASS = 5;

  /** Looks at the labels of a layout that was planned for a classifier. */
  static ModelChoice of(Layout layout) {
    Set<String> labels = new HashSet<>();
    long rows = 0;
    for (int shard = 0;
        shard < layout.shards() && (rows < SAMPLED_ROWS || labels.size() < 2);
        shard++) {
      RawShard sample = layout.read(shard);
      rows += sample.rows();
      labels.addAll(sample.content().classes());
      labels.remove("");
    }
    return of(labels, rows);
  }

  static ModelChoice of(Set<String> labels, long rows) {
    List<Double> parsed = labels.stream().map(ModelChoice::number).toList();
    long words = parsed.stream().filter(value -> value.isNaN()).count();
    List<Double> numbers = parsed.stream().filter(value -> !value.isNaN()).distinct().toList();
    long values = words + numbers.size();
    if (values <= 2) {
      return new ModelChoice(
          ModelSpec.Type.LOGISTIC, "the label has " + Phrases.counted(values, "value"));
    }
    if (words >= numbers.size() && values > Math.max(MOST_NUMBERED_CLASSES, rows / 2)) {
      throw new BadInputException(
          "The label has "
              + Phrases.counted(values, "different value")
              + " in "
              + Phrases.counted(rows, "row")
              + ", and they are not plain numbers. Check --label, remove any units, or ask for that many classes with --model softmax.");
    }
    boolean fewWholeNumbers =
        values <= MOST_NUMBERED_CLASSES
            && values * FEWEST_ROWS_PER_CLASS <= rows
            && numbers.stream().allMatch(value -> value == Math.rint(value));
    // A few words among many numbers are typing errors, which a linear model's reader points out.
    return fewWholeNumbers || words >= numbers.size()
        ? new ModelChoice(ModelSpec.Type.SOFTMAX, "the label looks like " + values + " classes")
        : new ModelChoice(ModelSpec.Type.LINEAR, "the label is a number with many values");
  }

  /** NaN for a word. The reader knows more notations; this only has to tell numbers from words. */
  private static double number(String label) {
    String bare = label.replaceAll("[\\p{Sc}%'\\h]", "");
    boolean grouped = bare.matches("[^.,]*([.,][^.,]*){2,}");
    return NumberUtils.toDouble(
        grouped ? bare.replaceAll("[.,]", "") : bare.replace(',', '.'), Double.NaN);
  }
}
