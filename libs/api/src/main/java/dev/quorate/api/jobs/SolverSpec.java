package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * How the objective is minimised.
 *
 * @param tolerance the objective's relative distance from its optimum
 * @param maxRounds absent means {@link #DEFAULT_MAX_ROUNDS}, and that stopping there is a failure
 */
public record SolverSpec(Method method, Double tolerance, @Nullable Integer maxRounds) {
  public static final int DEFAULT_MAX_ROUNDS = 1000;
  public static final SolverSpec DEFAULT = new SolverSpec(Method.AUTO, 1e-6, null);

  public SolverSpec {
    method = requireNonNullElse(method, Method.AUTO);
    tolerance = requireNonNullElse(tolerance, 1e-6);
  }

  public int roundLimit() {
    return requireNonNullElse(maxRounds, DEFAULT_MAX_ROUNDS);
  }

  /** A solver. */
  public enum Method {
    @JsonProperty("auto")
    AUTO,
    @JsonProperty("gd")
    GD,
    @JsonProperty("cg")
    CG,
    @JsonProperty("lbfgs")
    LBFGS,
    @JsonProperty("newton")
    NEWTON
  }
}
