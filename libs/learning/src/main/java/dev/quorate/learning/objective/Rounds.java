package dev.quorate.learning.objective;

import dev.quorate.learning.Dataset;
import dev.quorate.learning.passes.Question;

/** The data set, with a count of the rounds spent on it. */
public final class Rounds {
  private final Dataset dataset;
  private int count;
  private int limit;

  public Rounds(Dataset dataset, int count, int limit) {
    this.dataset = dataset;
    this.count = count;
    this.limit = limit;
  }

  Dataset.Sums ask(Question question, Dataset.Sample sample) {
    Dataset.Sums sums = dataset.sum(question.encode(), sample);
    count++;
    return sums;
  }

  public long rows() {
    return dataset.rows();
  }

  public Dataset.Sample allRows() {
    return new Dataset.Sample.AtLeast(dataset.rows());
  }

  public int count() {
    return count;
  }

  public int left() {
    return Math.max(0, limit - count);
  }

  public boolean areSpent() {
    return count >= limit;
  }

  /** Sets a new limit, this many rounds from now. */
  public void allow(int rounds) {
    limit = count + rounds;
  }
}
