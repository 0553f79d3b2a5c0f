package dev.quorate.cli.hosting;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One of the quorate command's verbs. It reports a failure by throwing. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    descriptionHeading = "%n",
    parameterListHeading = "%n",
    footerHeading = "%nExamples:%n")
public abstract class Subcommand {
  private static final int LAST = 1000;

  @Option(names = "--verbose", order = LAST, description = "Show framework logs and stack traces.")
  private boolean verbose;

  @Option(
      names = {"-h", "--help"},
      order = LAST + 1,
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  public abstract void run(Environment environment) throws InterruptedException;

  public final boolean asksForHelp() {
    return help;
  }

  public final boolean verbose() {
    return verbose;
  }
}
