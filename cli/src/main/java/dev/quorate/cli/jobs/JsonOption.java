package dev.quorate.cli.jobs;

import dev.quorate.cli.terminal.Terminal;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The choice between text for people and JSON for programs. */
final class JsonOption {
  @Option(names = "--json", description = "Print JSON.")
  private boolean chosen;

  boolean chosen() {
    return chosen;
  }

  void print(Terminal terminal, Object value, Supplier<String> text) {
    if (chosen) {
      terminal.printJson(value);
    } else {
      terminal.print(text.get());
    }
  }
}
