package dev.quorate.api.status;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Where a job is in its life. */
public enum Phase {
  /** Accepted, and queued for a plan or for workers. */
  @JsonProperty("Waiting")
  WAITING,
  /** Being cut into shards. */
  @JsonProperty("Mapping")
  MAPPING,
  /** Given its workers, and not yet begun. */
  @JsonProperty("Ready")
  READY,
  @JsonProperty("Running")
  RUNNING,
  /** Solved; the model is being evaluated and stored. */
  @JsonProperty("Reducing")
  REDUCING,
  @JsonProperty("Succeeded")
  SUCCEEDED,
  @JsonProperty("Failed")
  FAILED,
  @JsonProperty("Suspended")
  SUSPENDED;

  public boolean finished() {
    return this == SUCCEEDED || this == FAILED;
  }
}
