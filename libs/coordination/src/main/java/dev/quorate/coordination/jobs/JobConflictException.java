package dev.quorate.coordination.jobs;

/** A request that the job's present state rules out. */
public final class JobConflictException extends RefusedException {
  JobConflictException(String message) {
    super(message);
  }
}
