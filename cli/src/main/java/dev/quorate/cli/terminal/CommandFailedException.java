package dev.quorate.cli.terminal;

import org.jspecify.annotations.Nullable;

/** A failure that is no fault of the user's input. Its message is shown as it stands. */
public class CommandFailedException extends RuntimeException {
  public CommandFailedException(String message) {
    super(message);
  }

  public CommandFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
