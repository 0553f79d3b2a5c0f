package dev.quorate.coordination.queues;

import java.time.Instant;

/**
 * A job's place in the queues.
 *
 * @param number the order of arrival
 * @param level the queue that it joined; waiting raises it from there
 * @param since when it joined
 */
public record Ticket(long number, int priority, int level, Instant since) {
  public static Ticket issue(long number, int priority, Instant now) {
    return new Ticket(number, priority, priority, now);
  }

  /** At the back of its own priority's queue. */
  public Ticket renewed(Instant now) {
    return issue(number, priority, now);
  }

  /** At the back of the queue below. Never lower, or long jobs would all end up as equals. */
  public Ticket demoted(Instant now) {
    return new Ticket(number, priority, priority - 1, now);
  }
}
