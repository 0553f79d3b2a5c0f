package dev.quorate.scheduler.rest;

import dev.quorate.api.BadInputException;
import org.jspecify.annotations.Nullable;

/** Query parameters. Left to Jakarta REST, one that is not a number would be answered with 404. */
final class Queries {
  private Queries() {}

  static String required(String name, @Nullable String value) {
    if (value == null) {
      throw new BadInputException("The query parameter " + name + " is required.");
    }
    return value;
  }

  static long number(String name, @Nullable String value, long absent) {
    return value == null ? absent : number(name, value);
  }

  static long number(String name, @Nullable String value) {
    try {
      return Long.parseLong(required(name, value));
    } catch (NumberFormatException failure) {
      throw new BadInputException(name + ": \"" + value + "\" is not a whole number.", failure);
    }
  }
}
