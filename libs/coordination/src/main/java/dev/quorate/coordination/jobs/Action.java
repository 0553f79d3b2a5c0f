package dev.quorate.coordination.jobs;

import dev.quorate.api.events.Address;
import dev.quorate.api.events.Attempt;
import dev.quorate.api.events.Event;
import dev.quorate.api.events.JobEvent;
import dev.quorate.api.events.Payload;
import dev.quorate.api.status.JobStatus;
import dev.quorate.coordination.nodes.SavedNode;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Scheduler} asks of its surroundings. In a list of actions the {@link Write}s come
 * first. They are committed together, and no {@link Effect} may happen before they are. An effect
 * may be lost.
 */
public sealed interface Action {
  /** A change to the database. */
  sealed interface Write extends Action {}

  /** Anything that others can see. */
  sealed interface Effect extends Action {}

  /** Inserts or replaces a job. */
  record SaveJob(SavedJob job) implements Write {}

  /** Adds to a job's log, whose lines are numbered from 0. */
  record AppendLog(String jobId, int number, Instant time, String text) implements Write {}

  /** Removes a job and its log. */
  record DeleteJob(String jobId) implements Write {}

  /** Inserts or replaces a node. */
  record SaveNode(SavedNode node) implements Write {}

  /** Removes a node. */
  record DeleteNode(String nodeId) implements Write {}

  /** Sends an event. */
  record Send(Address to, Event event) implements Effect {}

  /** Sends {@link #offering} the stored checkpoint's bytes; {@code event} itself has none. */
  record SendWithCheckpoint(Address to, JobEvent.Assigned event, Checkpoint checkpoint)
      implements Effect {
    public JobEvent.Assigned offering(Payload bytes) {
      return new JobEvent.Assigned(
          event.attempt(),
          event.name(),
          event.revision(),
          event.spec(),
          event.plan(),
          event.workers(),
          event.spares(),
          bytes);
    }
  }

  /** Fetches and stores; answered by {@link Scheduler#checkpointStored} or storeFailed. */
  record StoreCheckpoint(Checkpoint checkpoint, Payload bytes) implements Effect {}

  /** Fetches and stores; answered by {@link Scheduler#outputStored} or storeFailed. */
  record StoreOutput(Attempt attempt, Map<String, Payload> files) implements Effect {}

  /** Removes a stored checkpoint. */
  record DiscardCheckpoint(Checkpoint checkpoint) implements Effect {}

  /** Removes an attempt's stored output. */
  record DiscardOutput(Attempt attempt) implements Effect {}

  /**
   * Shows clients a job's new status.
   *
   * @param number the order of arrival
   * @param output the attempt whose stored files are the job's, once it has ended
   */
  record Publish(String jobId, long number, JobStatus status, @Nullable Attempt output)
      implements Effect {}

  /** Takes a deleted job from clients' view, and removes all that is stored for it. */
  record Retract(String jobId, String name) implements Effect {}
}
