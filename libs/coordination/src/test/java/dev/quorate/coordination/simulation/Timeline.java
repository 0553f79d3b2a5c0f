package dev.quorate.coordination.simulation;

import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;

/** The fake clock: runs what is due, one step at a time, in a repeatable order. */
final class Timeline {
  static final long MILLISECOND = 1_000_000;
  static final long SECOND = 1000 * MILLISECOND;

  private final PriorityQueue<Step> steps =
      new PriorityQueue<>(Comparator.comparingLong(Step::at).thenComparingLong(Step::order));
  private long now;
  private long scheduled;

  private record Step(long at, long order, Runnable action) {}

  long now() {
    return now;
  }

  Instant instant() {
    return Instant.EPOCH.plusNanos(now);
  }

  void after(long nanos, Runnable action) {
    steps.add(new Step(now + Math.max(0, nanos), scheduled++, action));
  }

  void step() {
    Step step = steps.remove();
    now = step.at();
    step.action().run();
  }
}
