package dev.quorate.api.status;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.api.schema.Meaning;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status of a job's Kubernetes resource. Times are in RFC 3339. */
public record ResourceStatus(
    @Meaning("Where the job is in its life. Succeeded and Failed are final.") Phase phase,
    @Meaning("What the job is waiting for, or why it failed.") @Nullable String message,
    @Meaning("The metadata.generation that this status answers.") long observedGeneration,
    @Meaning("Complete or Failed once the job has ended, and Suspended once it has been.")
        List<Condition> conditions,
    @Meaning("When the job was first seen running.") @Nullable String startTime,
    @Meaning("When the job ended, in either way.") @Nullable String completionTime,
    @Meaning("How far the job has come.") @Nullable Progress progress,
    @Meaning("The contents of result.json, once the job has ended.") @Nullable JsonNode result,
    @Meaning("Where the model is, once there is one.") @Nullable Output output) {

  public ResourceStatus {
    conditions = requireNonNullElse(conditions, List.of());
  }

  /** A finished job's files. */
  public record Output(
      @Meaning("The folder that spec.output.path named, as the pods see it.") @Nullable String path,
      @Meaning("The files' names. `quorate get NAME` fetches them.") List<String> files) {}

  public Optional<Condition> condition(String type) {
    return conditions.stream().filter(condition -> condition.type().equals(type)).findFirst();
  }

  public ResourceStatus observing(long generation) {
    return new ResourceStatus(
        phase,
        message,
        generation,
        conditions,
        startTime,
        completionTime,
        progress,
        result,
        output);
  }
}
