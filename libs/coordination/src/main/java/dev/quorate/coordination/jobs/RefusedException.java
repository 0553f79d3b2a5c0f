package dev.quorate.coordination.jobs;

/** A request that the scheduler has turned down, changing nothing. */
public abstract sealed class RefusedException extends RuntimeException
    permits NoSuchJobException, JobConflictException {
  RefusedException(String message) {
    super(message);
  }
}
