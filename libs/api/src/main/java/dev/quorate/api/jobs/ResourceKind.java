package dev.quorate.api.jobs;

import java.util.Locale;

/** A kind of job, by the names that Kubernetes knows it by. */
public record ResourceKind(String kind) {
  public static final String GROUP = "quorate.dev";
  public static final String VERSION = "v1alpha1";
  public static final ResourceKind TRAINING = new ResourceKind(TrainingJob.KIND);

  public String singular() {
    return kind.toLowerCase(Locale.ROOT);
  }

  public String plural() {
    return singular() + "s";
  }
}
