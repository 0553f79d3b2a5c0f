package dev.quorate.scheduler.decisions;

/**
 * Holds the specs of some jobs outside the scheduler, so that changes to them must go through it.
 */
public interface JobOwner {
  /** What a client can ask of a job. */
  enum Request {
    SUSPEND,
    RESUME,
    CANCEL,
    DELETE
  }

  /**
   * Returns true once the request has taken effect, or false at once if it is not for this owner.
   */
  boolean relay(String name, Request request);
}
