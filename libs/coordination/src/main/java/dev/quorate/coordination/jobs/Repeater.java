package dev.quorate.coordination.jobs;

import java.time.Duration;
import java.time.Instant;

/** Paces a request that is repeated until it has had its effect. */
final class Repeater {
  private final Duration interval;
  private Instant next = Instant.MIN;

  Repeater(Duration interval) {
    this.interval = interval;
  }

  /** Whether to make the request now; if so, it is taken as made. */
  boolean due(Instant now) {
    if (now.isBefore(next)) {
      return false;
    }
    next = now.plus(interval);
    return true;
  }

  void reset() {
    next = Instant.MIN;
  }
}
