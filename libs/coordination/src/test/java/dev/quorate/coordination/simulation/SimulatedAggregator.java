package dev.quorate.coordination.simulation;

import dev.quorate.api.events.Attempt;
import dev.quorate.api.events.Event;
import dev.quorate.api.events.JobEvent;
import dev.quorate.api.events.JobEvent.Assigned;
import dev.quorate.api.events.Role;
import dev.quorate.api.events.RoundEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a {@link SimulatedAttempt} for each job assigned to it. */
final class SimulatedAggregator extends SimulatedNode {
  private final Map<String, SimulatedAttempt> running = new LinkedHashMap<>();
  private final List<SimulatedAttempt.ClosedRound> history;

  SimulatedAggregator(
      Timeline timeline, Network network, String name, List<SimulatedAttempt.ClosedRound> history) {
    super(timeline, network, Role.AGGREGATOR, name);
    this.history = history;
  }

  @Override
  List<Attempt> attempts() {
    return running.values().stream().map(SimulatedAttempt::attempt).toList();
  }

  @Override
  void receive(Event event) {
    switch (event) {
      case Assigned assigned -> {
        endThrough(assigned.attempt().jobId(), assigned.attempt().epoch() - 1);
        running.computeIfAbsent(
            assigned.attempt().jobId(), _ -> new SimulatedAttempt(this, assigned, history));
        exactly(assigned.attempt()).ifPresent(attempt -> attempt.assign(assigned));
      }
      // Whatever its epoch: the fence under test is the one in Rounds.
      case RoundEvent answer ->
          Optional.ofNullable(running.get(answer.attempt().jobId()))
              .ifPresent(attempt -> attempt.take(answer));
      case JobEvent.PauseRequested(Attempt attempt) ->
          exactly(attempt).ifPresent(SimulatedAttempt::pause);
      case JobEvent.Released(Attempt attempt) -> endThrough(attempt.jobId(), attempt.epoch());
      default -> {}
    }
  }

  boolean runs(SimulatedAttempt attempt) {
    return attempt.equals(running.get(attempt.attempt().jobId()));
  }

  private Optional<SimulatedAttempt> exactly(Attempt attempt) {
    return Optional.ofNullable(running.get(attempt.jobId()))
        .filter(known -> known.attempt().equals(attempt));
  }

  private void endThrough(String jobId, int epoch) {
    running
        .values()
        .removeIf(
            known -> known.attempt().jobId().equals(jobId) && known.attempt().epoch() <= epoch);
  }
}
