package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.quorate.api.schema.Meaning;
import dev.quorate.api.schema.Range;
import org.jspecify.annotations.Nullable;

/** The objective: mean loss + (l2/2)·‖w‖² + l1·‖w‖₁, with the intercept unpenalised. */
public record ModelSpec(
    @Meaning("The loss: half the squared error, logistic, cross-entropy or squared hinge.")
        Type type,
    @Meaning("The weight of half the weights' squared norm. Absent: 1/rows, or 0 for linear.")
        @Range(lowest = 0)
        @Nullable Double l2,
    @Meaning("The weight of the sum of the weights' magnitudes.") @Range(lowest = 0) Double l1,
    @Meaning("Whether to fit an intercept, which is never penalised.") Boolean intercept,
    @Meaning("quadratic adds the features' squares and pairwise products.") FeatureMap featureMap) {

  public ModelSpec {
    l1 = requireNonNullElse(l1, 0.0);
    intercept = requireNonNullElse(intercept, true);
    featureMap = requireNonNullElse(featureMap, FeatureMap.RAW);
  }

  /** The l2 in force: for a classifier the default is scikit-learn's C = 1. */
  public double l2For(long rows) {
    return requireNonNullElse(l2, type == Type.LINEAR ? 0.0 : 1.0 / rows);
  }

  /** The loss. */
  public enum Type {
    @JsonProperty("linear")
    LINEAR,
    @JsonProperty("logistic")
    LOGISTIC,
    @JsonProperty("softmax")
    SOFTMAX,
    @JsonProperty("svm")
    SVM
  }

  /** Quadratic adds the squares and pairwise products of the raw features. */
  public enum FeatureMap {
    @JsonProperty("raw")
    RAW,
    @JsonProperty("quadratic")
    QUADRATIC
  }
}
