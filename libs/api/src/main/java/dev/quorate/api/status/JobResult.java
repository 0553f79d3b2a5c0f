package dev.quorate.api.status;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.quorate.api.status.Failure.Reason;
import org.jspecify.annotations.Nullable;

/**
 * The contents of result.json.
 *
 * @param training absent if the job ended without a model
 * @param weightedTurnaround turnaround ÷ run time
 */
public record JobResult(
    String name,
    Phase phase,
    @Nullable Reason reason,
    @Nullable String message,
    @JsonUnwrapped @Nullable Training training,
    Seconds seconds,
    double weightedTurnaround) {
  public static final String FILE = "result.json";

  public JobResult {
    // Jackson builds an unwrapped value even when none of its fields is there.
    if (training != null && training.model() == null) {
      training = null;
    }
  }

  /** Turnaround runs from acceptance to the output written; queued is the part spent waiting. */
  public record Seconds(
      double turnaround, double queued, double load, double solve, double networkWait) {}
}
