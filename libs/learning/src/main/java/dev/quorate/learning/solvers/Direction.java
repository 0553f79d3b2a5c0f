package dev.quorate.learning.solvers;

import dev.quorate.learning.kernels.Vectors;
import dev.quorate.learning.objective.Evaluation;
import dev.quorate.learning.objective.Penalty;

/**
 * A solver's proposal. The step's array may be used again for the next one.
 *
 * @param decrement how far the objective would fall along the whole step if the loss were linear;
 *     for a Newton step, gᵀH⁻¹g
 */
public record Direction(double[] step, double decrement, Search search) {
  /** How the line search treats the step. */
  public enum Search {
    /** Shortened until the objective falls. */
    STRAIGHT,
    /** The same, but under l1 a weight stops at zero rather than change its sign. */
    ORTHANT,
    /** As {@code ORTHANT}, and then moved toward the minimum along the line. */
    EXACT
  }

  public static Direction of(double[] step, Evaluation here, Penalty penalty, Search search) {
    double slope = Vectors.dot(step, here.gradient()) + penalty.l1Change(here.point(), step);
    return new Direction(step, -slope, search);
  }
}
