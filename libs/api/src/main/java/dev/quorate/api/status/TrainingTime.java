package dev.quorate.api.status;

/**
 * Where a fit's seconds went, summed over its epochs.
 *
 * @param load from the first read of the data to round one
 * @param solve from there to the final model
 * @param networkWait the mean over workers of time with nothing to compute, during the solve
 */
public record TrainingTime(double load, double solve, double networkWait) {
  public static final TrainingTime NONE = new TrainingTime(0, 0, 0);
}
