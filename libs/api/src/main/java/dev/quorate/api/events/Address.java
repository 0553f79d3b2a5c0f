package dev.quorate.api.events;

/** The inbox of one service in one process. A process gets a new id each time it starts. */
public record Address(Role role, String process) {
  /** One scheduler is active, and its successor takes over its inbox. */
  public static final Address SCHEDULER = new Address(Role.SCHEDULER, "active");
}
