package dev.quorate.api.jobs;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.quorate.api.BadInputException;
import java.math.BigDecimal;

/** How many shares of the rows must arrive before a round closes. A share is rows ÷ workers. */
public sealed interface Gamma {
  /** Starts at what sampling theory asks for, and rises to every row. */
  record Auto() implements Gamma {}

  /** Fixed at what sampling theory asks for. */
  record Sample() implements Gamma {}

  /** Every row in every round. */
  record All() implements Gamma {}

  /** Fixed at a number of shares. */
  record Shares(int count) implements Gamma {}

  /** Fixed at a percentage of the workers, rounded up. */
  record Percent(double percent) implements Gamma {}

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Gamma parse(String text) {
    if (text.matches("[1-9]\\d{0,8}")) {
      return new Shares(Integer.parseInt(text));
    }
    if (text.matches("\\d+(\\.\\d+)?%")) {
      double percent = Double.parseDouble(text.substring(0, text.length() - 1));
      if (percent > 0 && percent <= 100) {
        return new Percent(percent);
      }
    }
    return switch (text) {
      case "auto" -> new Auto();
      case "sample" -> new Sample();
      case "all" -> new All();
      default ->
          throw new BadInputException(
              "\""
                  + text
                  + "\" is not a quorum. Use auto, sample, all, a number of workers or a percentage such as 75%.");
    };
  }

  @JsonValue
  default String text() {
    return switch (this) {
      case Auto _ -> "auto";
      case Sample _ -> "sample";
      case All _ -> "all";
      case Shares(int count) -> Integer.toString(count);
      case Percent(double percent) ->
          BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString() + "%";
    };
  }
}
