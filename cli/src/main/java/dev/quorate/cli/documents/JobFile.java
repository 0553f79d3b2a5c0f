package dev.quorate.cli.documents;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.api.BadInputException;
import dev.quorate.api.jobs.JobReader;
import dev.quorate.api.jobs.TrainingJob;
import java.nio.file.Path;

/** A job as a file of YAML or JSON. */
public final class JobFile {
  private JobFile() {}

  /** Reads and checks a job, and resolves its relative paths from the file's folder. */
  public static TrainingJob read(Path file) {
    JsonNode document = Yamls.read(file);
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    try {
      return JobEdits.withInputs(JobReader.read(document), input -> resolve(folder, input));
    } catch (BadInputException e) {
      // Text that is no job is still YAML: one long scalar.
      String advice =
          document.isTextual() ? " To fit a model to a data file, use `quorate train`." : "";
      throw new BadInputException(file + ": " + e.getMessage() + advice, e);
    }
  }

  private static String resolve(Path folder, String input) {
    if (input.contains("://")) {
      throw new BadInputException(
          input + " is a URL, and only files can be read. Download it first.");
    }
    if (input.indexOf('\0') >= 0) {
      throw new BadInputException("\"" + input + "\" is not a valid path.");
    }
    return JobEdits.absolute(folder.resolve(input));
  }
}
