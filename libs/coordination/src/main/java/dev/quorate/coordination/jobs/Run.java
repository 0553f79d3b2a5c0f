package dev.quorate.coordination.jobs;

import dev.quorate.api.events.JobEvent;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An attempt that has been given to an aggregator. Only its assignment is saved. */
final class Run {
  private static final Duration RESEND = Duration.ofMillis(500);
  private static final Duration REFETCH = Duration.ofSeconds(10);

  Assignment assignment;
  final Repeater assigning = new Repeater(RESEND);
  final Repeater pausing = new Repeater(RESEND);
  final Repeater fetching = new Repeater(REFETCH);

  /** The newest revision that the aggregator has answered; revisions start at 1. */
  long acknowledged;

  boolean solved;
  String lastNote = "";
  @Nullable Instant pauseRequested;

  /** Absent on a job's first start. */
  @Nullable Comeback comeback;

  Instant progressedAt = Instant.MAX;

  /** Since when the aggregator's heartbeats have left this attempt out. */
  @Nullable Instant missingSince;

  /** The aggregator's last word, Paused or Finished, while what came with it is being stored. */
  @Nullable JobEvent handover;

  Instant handoverSince = Instant.MAX;
  String storeFailure = "the transfer did not end";

  Run(Assignment assignment) {
    this.assignment = assignment;
  }

  /** Whether its workers will soon be free without more being asked of it. */
  boolean ending() {
    return solved || pauseRequested != null || handover != null;
  }

  boolean usedSlice(Duration slice, Instant now) {
    return !now.isBefore(assignment.started().plus(slice))
        && (comeback == null || comeback.over(now));
  }
}
