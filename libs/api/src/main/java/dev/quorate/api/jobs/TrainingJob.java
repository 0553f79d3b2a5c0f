package dev.quorate.api.jobs;

/** A request to fit one model. The same document serves a file, REST and Kubernetes. */
public record TrainingJob(String apiVersion, String kind, Metadata metadata, TrainingSpec spec) {
  public static final String API_VERSION = ResourceKind.GROUP + "/" + ResourceKind.VERSION;
  public static final String KIND = "TrainingJob";
}
