package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to fit, to which rows, and how to schedule it. A field that is absent takes its default. */
public record TrainingSpec(
    DataSpec data,
    ModelSpec model,
    SolverSpec solver,
    QuorumSpec quorum,
    @Nullable Integer workers,
    Integer priority,
    List<String> pools,
    Long seed,
    Boolean suspend,
    @Nullable Long activeDeadlineSeconds,
    @Nullable Long ttlSecondsAfterFinished,
    Integer backoffLimit) {
  public static final int LOWEST_PRIORITY = 1;
  public static final int HIGHEST_PRIORITY = 10;

  public TrainingSpec {
    solver = requireNonNullElse(solver, SolverSpec.DEFAULT);
    quorum = requireNonNullElse(quorum, QuorumSpec.DEFAULT);
    priority = requireNonNullElse(priority, 5);
    pools = requireNonNullElse(pools, List.of());
    seed = requireNonNullElse(seed, 0L);
    suspend = requireNonNullElse(suspend, false);
    backoffLimit = requireNonNullElse(backoffLimit, 2);
  }
}
