package dev.quorate.api.jobs;

import dev.quorate.api.BadInputException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a well-formed job must also satisfy: ranges, and fields that exclude each other. */
public final class JobRules {
  public static final int LONGEST_NAME = 63;
  public static final int MOST_WORKERS = 1024;

  /** Kubernetes' rule for a resource's name: a subdomain in the sense of RFC 1123. */
  private static final Pattern NAME =
      Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");

  private JobRules() {}

  /** Checks the name of a job, a pool or a node. */
  public static void checkName(String path, String name) {
    require(
        name.length() <= LONGEST_NAME && NAME.matcher(name).matches(),
        path,
        "\""
            + name
            + "\" is not a valid name. Use up to "
            + LONGEST_NAME
            + " lower-case letters, digits, '-' and '.', with a letter or digit at each end.");
  }

  static void check(TrainingJob job) {
    checkName("metadata.name", job.metadata().name());
    TrainingSpec spec = job.spec();
    checkSource(spec.data());
    checkColumns(spec.data());
    checkModel(spec.model(), spec.data());
    fraction("spec.solver.tolerance", spec.solver().tolerance());
    atLeast("spec.solver.maxRounds", spec.solver().maxRounds(), 1);
    checkScheduling(spec);
    checkQuorum(spec.quorum(), spec.workers());
  }

  private static void checkSource(DataSpec data) {
    DataSpec.Generate generate = data.generate();
    require(
        data.train() != null || generate != null,
        "spec.data",
        "there are no rows. Name a file under train, or make synthetic rows with generate.");
    require(
        data.train() == null || generate == null,
        "spec.data",
        "train and generate exclude each other. Keep one.");
    notBlank("spec.data.train", data.train());
    notBlank("spec.data.test", data.test());
    if (generate != null) {
      atLeast("spec.data.generate.rows", generate.rows(), 1);
      atLeast("spec.data.generate.features", generate.features(), 1);
      String reason = "generated rows come from no file. Remove this field.";
      require(data.format() == DataSpec.Format.AUTO, "spec.data.format", reason);
      require(data.positive() == null, "spec.data.positive", reason);
      namesNoColumn(data, reason);
    }
    if (data.format() == DataSpec.Format.LIBSVM) {
      namesNoColumn(data, "a LIBSVM file has no named columns. Remove this field.");
    }
  }

  private static void namesNoColumn(DataSpec data, String reason) {
    require(data.label() == null, "spec.data.label", reason);
    require(data.ignore().isEmpty(), "spec.data.ignore", reason);
    require(data.categorical().isEmpty(), "spec.data.categorical", reason);
  }

  private static void checkColumns(DataSpec data) {
    notBlank("spec.data.label", data.label());
    notBlank("spec.data.positive", data.positive());
    Set<String> ignored = new HashSet<>(data.ignore());
    require(
        !ignored.contains(data.label()),
        "spec.data.ignore",
        "\"" + data.label() + "\" is the label, so it cannot be ignored.");
    for (String column : data.categorical()) {
      require(
          !ignored.contains(column),
          "spec.data.categorical",
          "\"" + column + "\" is also listed under ignore. Keep one.");
    }
  }

  private static void checkModel(ModelSpec model, DataSpec data) {
    atLeast("spec.model.l2", model.l2(), 0);
    atLeast("spec.model.l1", model.l1(), 0);
    boolean twoClasses =
        model.type() == ModelSpec.Type.LOGISTIC || model.type() == ModelSpec.Type.SVM;
    require(
        twoClasses || data.positive() == null,
        "spec.data.positive",
        "only logistic and svm models have a positive class. Remove this field.");
  }

  private static void checkScheduling(TrainingSpec spec) {
    between("spec.workers", spec.workers(), 1, MOST_WORKERS);
    between(
        "spec.priority",
        spec.priority(),
        TrainingSpec.LOWEST_PRIORITY,
        TrainingSpec.HIGHEST_PRIORITY);
    spec.pools().forEach(pool -> checkName("spec.pools", pool));
    // Kubernetes keeps a TTL in 32 bits, and 68 years cannot overflow a clock.
    between("spec.activeDeadlineSeconds", spec.activeDeadlineSeconds(), 1, Integer.MAX_VALUE);
    between("spec.ttlSecondsAfterFinished", spec.ttlSecondsAfterFinished(), 0, Integer.MAX_VALUE);
    atLeast("spec.backoffLimit", spec.backoffLimit(), 0);
  }

  private static void checkQuorum(QuorumSpec quorum, @Nullable Integer workers) {
    fraction("spec.quorum.confidence", quorum.confidence());
    fraction("spec.quorum.samplingError", quorum.samplingError());
    if (workers != null && quorum.gamma() instanceof Gamma.Shares(int count)) {
      require(
          count <= workers,
          "spec.quorum.gamma",
          count
              + " is more than the number of workers, "
              + workers
              + ". Lower it, or add workers.");
    }
  }

  private static void notBlank(String path, @Nullable String text) {
    require(text == null || !text.isBlank(), path, "it is empty. Give it a value, or remove it.");
  }

  private static void atLeast(String path, @Nullable Number value, int lowest) {
    require(
        value == null || (value.doubleValue() >= lowest && Double.isFinite(value.doubleValue())),
        path,
        value + " is out of range. Use " + lowest + " or more.");
  }

  /** Checks a whole number, if it was given. */
  public static void between(String path, @Nullable Number value, int lowest, int highest) {
    require(
        value == null || (value.longValue() >= lowest && value.longValue() <= highest),
        path,
        value + " is out of range. Use " + lowest + " to " + highest + ".");
  }

  private static void fraction(String path, double value) {
    require(
        value > 0 && value < 1, path, value + " is out of range. Use more than 0 and less than 1.");
  }

  private static void require(boolean holds, String path, String problem) {
    if (!holds) {
      throw new BadInputException(path + ": " + problem);
    }
  }
}
