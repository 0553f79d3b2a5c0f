package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

import dev.quorate.api.schema.Meaning;
import dev.quorate.api.schema.Mutable;
import dev.quorate.api.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to fit, to which rows, and how to schedule it. A field that is absent takes its default. */
public record TrainingSpec(
    @Meaning("Where the rows are, and how to read them.") DataSpec data,
    @Meaning("What to fit.") ModelSpec model,
    @Meaning("How the objective is minimised.") SolverSpec solver,
    @Meaning("When a round closes.") QuorumSpec quorum,
    @Meaning("How many workers to use. Absent: as many as the data's size makes useful.")
        @Range(lowest = 1, highest = JobRules.MOST_WORKERS)
        @Nullable Integer workers,
    @Meaning("A higher priority runs first.")
        @Range(lowest = LOWEST_PRIORITY, highest = HIGHEST_PRIORITY)
        @Mutable
        Integer priority,
    @Meaning("The worker pools that may run the job. Absent: any.") List<String> pools,
    @Meaning("Seeds generated rows, and the dealing of rows to shards.") Long seed,
    @Meaning("Pauses the job at its round's end, until this is false again.") @Mutable
        Boolean suspend,
    @Meaning("The job fails this long after it was accepted or last resumed.")
        @Range(lowest = 1, highest = Integer.MAX_VALUE)
        @Nullable Long activeDeadlineSeconds,
    @Meaning("The job is deleted this long after it ends. Absent: never.")
        @Range(lowest = 0, highest = Integer.MAX_VALUE)
        @Nullable Long ttlSecondsAfterFinished,
    @Meaning("How often to try again after an internal error. A lost node spends none.")
        @Range(lowest = 0)
        Integer backoffLimit,
    @Meaning("Where the model goes, so that it outlives the job.") @Nullable OutputSpec output) {
  public static final int LOWEST_PRIORITY = 1;
  public static final int DEFAULT_PRIORITY = 5;
  public static final int HIGHEST_PRIORITY = 10;

  public TrainingSpec {
    solver = requireNonNullElse(solver, SolverSpec.DEFAULT);
    quorum = requireNonNullElse(quorum, QuorumSpec.DEFAULT);
    priority = requireNonNullElse(priority, DEFAULT_PRIORITY);
    pools = requireNonNullElse(pools, List.of());
    seed = requireNonNullElse(seed, 0L);
    suspend = requireNonNullElse(suspend, false);
    backoffLimit = requireNonNullElse(backoffLimit, 2);
  }

  /** This spec with new values in the fields that can change. */
  public TrainingSpec adjusted(int newPriority, boolean newSuspend) {
    return new TrainingSpec(
        data,
        model,
        solver,
        quorum,
        workers,
        newPriority,
        pools,
        seed,
        newSuspend,
        activeDeadlineSeconds,
        ttlSecondsAfterFinished,
        backoffLimit,
        output);
  }
}
