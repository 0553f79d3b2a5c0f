package dev.quorate.api.events;

/** What passes between an aggregator and its workers. */
public sealed interface RoundEvent extends Event {
  /** To a worker: drop what is left of this round and those before it. */
  record Closed(Attempt attempt, int round) implements RoundEvent {}
}
