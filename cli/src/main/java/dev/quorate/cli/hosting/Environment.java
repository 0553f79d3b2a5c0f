package dev.quorate.cli.hosting;

import static java.util.Objects.requireNonNullElse;

import dev.quorate.cli.terminal.CommandFailedException;
import dev.quorate.cli.terminal.Terminal;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * What a command takes from the process around it.
 *
 * @param token $QUORATE_TOKEN, or empty
 */
public record Environment(Terminal terminal, Home home, String token, Supplier<Services> services) {
  public static Environment ofProcess() {
    return new Environment(
        Terminal.ofProcess(),
        Home.fromEnvironment(),
        requireNonNullElse(System.getenv("QUORATE_TOKEN"), ""),
        Environment::findServices);
  }

  private static Services findServices() {
    return ServiceLoader.load(Services.class)
        .findFirst()
        .orElseThrow(
            () ->
                new CommandFailedException(
                    "The services are not on the class path. Start this command with the quorate launcher."));
  }

  /** Leaves out the token, so that no log can hold it. */
  @Override
  public String toString() {
    return "Environment of " + home.folder();
  }
}
