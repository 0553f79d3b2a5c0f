package dev.quorate.learning.quorums;

import org.apache.commons.numbers.gamma.InverseErfc;

/** Algorithm 1 of Wang, Wang and Zhao: how much of the data estimates a gradient well enough. */
public final class SampleSize {
  private SampleSize() {}

  /** N·u² / (ξ²·N + u²), where u is the two-sided normal quantile. */
  public static double rows(long allRows, double confidence, double samplingError) {
    double quantile = Math.sqrt(2) * InverseErfc.value(1 - confidence);
    double squared = quantile * quantile;
    return allRows * squared / (samplingError * samplingError * allRows + squared);
  }

  /** γ: the shares that hold that many rows. */
  public static int gamma(long allRows, double confidence, double samplingError, double shareRows) {
    return (int) Math.ceil(rows(allRows, confidence, samplingError) / shareRows);
  }
}
