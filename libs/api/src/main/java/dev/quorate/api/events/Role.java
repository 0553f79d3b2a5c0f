package dev.quorate.api.events;

/** A kind of service. Each has one topic. */
public enum Role {
  SCHEDULER,
  DECOMPOSER,
  AGGREGATOR,
  WORKER
}
