package dev.quorate.api.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.api.BadInputException;

/** Turns a document that a user wrote into a valid job, or says which field is at fault. */
public final class JobReader {
  private JobReader() {}

  /**
   * Reads a job. A scalar is judged by its text, since YAML parsers disagree on whether {@code
   * 1e-4} is a number and {@code yes} a string.
   *
   * @throws BadInputException naming the first faulty field by its path
   */
  public static TrainingJob read(JsonNode document) {
    if (!document.isObject()) {
      throw new BadInputException(
          "This is not a job. A job has the fields apiVersion, kind, metadata and spec.");
    }
    // These come first: the fields of another kind of resource would only look misspelt.
    expect(document, "kind", TrainingJob.KIND);
    expect(document, "apiVersion", TrainingJob.API_VERSION);
    TrainingJob job = RecordBinder.bind(document, TrainingJob.class);
    JobRules.check(job);
    return job;
  }

  private static void expect(JsonNode document, String field, String expected) {
    JsonNode given = document.path(field);
    if (document.hasNonNull(field) && !expected.equals(given.textValue())) {
      throw new BadInputException(
          field + ": " + given + " is not supported. Use " + expected + ".");
    }
  }
}
