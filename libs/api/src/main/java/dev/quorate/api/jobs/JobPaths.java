package dev.quorate.api.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.UnaryOperator;

/** The fields of a valid spec that hold paths. */
public final class JobPaths {
  private JobPaths() {}

  /** Replaces the path of each file that the job reads. */
  public static void replaceInputs(JsonNode spec, UnaryOperator<String> replacement) {
    replace(spec.path("data"), "train", replacement);
    replace(spec.path("data"), "test", replacement);
  }

  /** Replaces the path of the output folder as well. */
  public static void replaceAll(JsonNode spec, UnaryOperator<String> replacement) {
    replaceInputs(spec, replacement);
    replace(spec.path("output"), "path", replacement);
  }

  private static void replace(JsonNode group, String field, UnaryOperator<String> replacement) {
    if (group instanceof ObjectNode fields && fields.hasNonNull(field)) {
      fields.put(field, replacement.apply(fields.get(field).asText()));
    }
  }
}
