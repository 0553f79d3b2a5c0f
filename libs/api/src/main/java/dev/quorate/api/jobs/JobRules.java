package dev.quorate.api.jobs;

import dev.quorate.api.BadInputException;
import dev.quorate.api.schema.Range;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a well-formed job must also satisfy: names, and fields that exclude each other. */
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
    spec.pools().forEach(pool -> checkName("spec.pools", pool));
    if (spec.output() != null) {
      notBlank("spec.output.path", spec.output().path());
    }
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
    boolean twoClasses =
        model.type() == ModelSpec.Type.LOGISTIC || model.type() == ModelSpec.Type.SVM;
    require(
        twoClasses || data.positive() == null,
        "spec.data.positive",
        "only logistic and svm models have a positive class. Remove this field.");
  }

  private static void checkQuorum(QuorumSpec quorum, @Nullable Integer workers) {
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

  /** Checks a whole number, if it was given. */
  public static void between(String path, @Nullable Number value, int lowest, int highest) {
    require(
        value == null || (value.longValue() >= lowest && value.longValue() <= highest),
        path,
        value + " is out of range. Use " + lowest + " to " + highest + ".");
  }

  static void inRange(String path, Number value, Range range) {
    double number = value.doubleValue();
    if (range.exclusive()) {
      require(
          number > range.lowest() && number < range.highest(),
          path,
          "%s is out of range. Use more than %s and less than %s."
              .formatted(value, range.lowest(), range.highest()));
    } else if (range.highest() == Range.UNBOUNDED) {
      require(
          number >= range.lowest() && Double.isFinite(number),
          path,
          value + " is out of range. Use " + range.lowest() + " or more.");
    } else {
      between(path, value, range.lowest(), range.highest());
    }
  }

  private static void require(boolean holds, String path, String problem) {
    if (!holds) {
      throw new BadInputException(path + ": " + problem);
    }
  }
}
