package dev.quorate.scheduler.decisions;

import dev.quorate.coordination.jobs.Action;
import dev.quorate.coordination.jobs.Scheduler;
import java.time.Instant;
import java.util.List;

/** Something for the scheduler to decide on, on its own thread. */
@FunctionalInterface
public interface Input {
  List<Action> apply(Scheduler scheduler, Instant now);
}
