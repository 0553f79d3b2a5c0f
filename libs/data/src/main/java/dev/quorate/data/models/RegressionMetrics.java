package dev.quorate.data.models;

import dev.quorate.learning.rows.Block;
import java.util.LinkedHashMap;
import java.util.Map;

/** The root mean squared error, and the share of the label's variance that is explained. */
final class RegressionMetrics implements Metrics {
  private final Scorer scorer;
  private long rows;
  private double squaredErrors;
  private double mean;
  private double squaredDeviations;

  RegressionMetrics(Scorer scorer) {
    this.scorer = scorer;
  }

  @Override
  public void add(Block block, int row) {
    double label = block.labels()[row];
    double error = label - scorer.scores(block, row)[0];
    squaredErrors += error * error;
    // Welford's update, which stays accurate for labels far from zero.
    double deviation = label - mean;
    rows++;
    mean += deviation / rows;
    squaredDeviations += deviation * (label - mean);
  }

  @Override
  public Map<String, Double> values() {
    Map<String, Double> values = new LinkedHashMap<>();
    values.put("rmse", Math.sqrt(squaredErrors / rows));
    values.put("r2", 1 - squaredErrors / squaredDeviations);
    return values;
  }
}
