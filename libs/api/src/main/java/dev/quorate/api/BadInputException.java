package dev.quorate.api;

/** A fault in what the user gave us. Its message is shown as it stands: what, where, what to do. */
public class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
