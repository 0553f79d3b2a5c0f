package dev.quorate.cli.jobs;

import dev.quorate.api.BadInputException;
import dev.quorate.api.jobs.JobRules;
import dev.quorate.api.jobs.TrainingJob;
import picocli.CommandLine.Parameters;

/** The job that a command is about. */
final class JobName {
  @Parameters(paramLabel = "NAME", description = "The job's name, alone or as KIND/NAME.")
  private String reference;

  String value() {
    int slash = reference.indexOf('/');
    if (slash >= 0) {
      String kind = reference.substring(0, slash);
      if (!kind.equalsIgnoreCase(TrainingJob.KIND)
          && !kind.equalsIgnoreCase(TrainingJob.KIND + "s")) {
        throw new BadInputException(
            "\"" + kind + "\" is not a kind of job. Use " + TrainingJob.KIND + ".");
      }
    }
    String name = reference.substring(slash + 1);
    JobRules.checkName("NAME", name);
    return name;
  }
}
