package dev.quorate.learning.losses;

/** A few rows' labels, scores and the loss's derivatives in those scores, as [output][row]. */
public final class Batch {
  public final double[] labels;
  public final double[][] scores;
  public final double[][] slopes;
  public int rows;

  public Batch(int outputs, int capacity) {
    labels = new double[capacity];
    scores = new double[outputs][capacity];
    slopes = new double[outputs][capacity];
  }
}
