package dev.quorate.coordination.jobs;

import dev.quorate.api.events.Attempt;
import org.jspecify.annotations.Nullable;

/** Names a stored checkpoint. */
public record Checkpoint(Attempt attempt, int round) {
  boolean follows(@Nullable Checkpoint other) {
    return other == null
        || attempt.epoch() > other.attempt.epoch()
        || (attempt.epoch() == other.attempt.epoch() && round > other.round);
  }
}
