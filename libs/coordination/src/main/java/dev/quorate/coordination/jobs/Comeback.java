package dev.quorate.coordination.jobs;

import java.time.Duration;
import java.time.Instant;

/**
 * What a job that starts again must make up before its time slice can end. Without it, two jobs
 * that take turns could spend all their time, or all their rounds, on starting again.
 */
final class Comeback {
  /** A solver spends two rounds on finding its place, and ten more on rebuilding its memory. */
  private static final int LEAST_ROUNDS = 30;

  private final int fromRound;
  private final Instant started;
  private int rounds;
  private Instant repaid = Instant.MAX;

  Comeback(int fromRound, Instant started) {
    this.fromRound = fromRound;
    this.started = started;
  }

  /** The first round reads any rows that were dropped, and the job then computes for as long. */
  void reached(int round, Instant now) {
    if (rounds == 0 && round > fromRound) {
      repaid = now.plus(Duration.between(started, now));
    }
    rounds = Math.max(rounds, round - fromRound);
  }

  boolean over(Instant now) {
    return rounds >= LEAST_ROUNDS && !now.isBefore(repaid);
  }
}
