package dev.quorate.api.status;

import dev.quorate.api.schema.Meaning;

/** One fact about a job resource, in the form that {@code kubectl wait} reads. */
public record Condition(
    @Meaning("Complete, Failed or Suspended.") String type,
    @Meaning("True or False.") String status,
    @Meaning("Why, in one word for programs.") String reason,
    @Meaning("Why, for people.") String message,
    @Meaning("When the status last changed.") String lastTransitionTime) {
  public static final String COMPLETE = "Complete";
  public static final String FAILED = "Failed";
  public static final String SUSPENDED = "Suspended";
  public static final String TRUE = "True";
  public static final String FALSE = "False";
}
