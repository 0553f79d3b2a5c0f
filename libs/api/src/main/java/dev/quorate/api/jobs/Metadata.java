package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job's name, with the other fields that a Kubernetes manifest may carry. */
public record Metadata(
    String name,
    @Nullable String namespace,
    Map<String, String> labels,
    Map<String, String> annotations) {
  public Metadata {
    labels = requireNonNullElse(labels, Map.of());
    annotations = requireNonNullElse(annotations, Map.of());
  }
}
