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
  Instant loadingUntil;
  String lastNote = "";
  @Nullable Instant pauseRequested;

  /** The aggregator's last word, Paused or Finished, while what came with it is being stored. */
  @Nullable JobEvent handover;

  Instant handoverSince = Instant.MAX;
  String storeFailure = "the transfer did not end";

  Run(Assignment assignment) {
    this.assignment = assignment;
    this.loadingUntil = assignment.started();
  }

  /** Whether its workers will soon be free without more being asked of it. */
  boolean ending() {
    return solved || pauseRequested != null || handover != null;
  }

  /**
   * Whether it has had its turn. A job that had to read its rows again gets as long to compute as
   * that took, so that two jobs too large to share the memory do not spend all their time loading.
   */
  boolean usedSlice(Duration slice, boolean resumed, Instant now) {
    Instant started = assignment.started();
    Instant repaid = loadingUntil.plus(Duration.between(started, loadingUntil));
    return !now.isBefore(started.plus(slice)) && !(resumed && now.isBefore(repaid));
  }
}
