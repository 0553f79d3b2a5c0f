package dev.quorate.cli.client;

import dev.quorate.cli.terminal.CommandFailedException;
import org.jspecify.annotations.Nullable;

/** The server is down, starting or stopping, so the same request may work later. */
final class UnreachableException extends CommandFailedException {
  UnreachableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
