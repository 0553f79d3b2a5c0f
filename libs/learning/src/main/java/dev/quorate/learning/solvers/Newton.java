package dev.quorate.learning.solvers;

import static java.util.Objects.requireNonNullElse;

import dev.quorate.api.jobs.SolverSpec;
import dev.quorate.learning.objective.Evaluation;
import dev.quorate.learning.objective.Hessian;
import dev.quorate.learning.objective.Penalty;
import dev.quorate.learning.passes.Question;
import org.jspecify.annotations.Nullable;

/** Newton's method, proximal under l1. A dear Hessian is used for as long as it serves. */
final class Newton implements Solver {
  /**
   * While a step promises more than this part of the objective, the curvature is still changing.
   */
  private static final double FAR = 0.02;

  /** An old Hessian serves while each decrement is at most this part of the last. */
  private static final double CONTRACTION = 0.05;

  private final Penalty penalty;
  private final boolean hessianIsCheap;
  private @Nullable Hessian hessian;
  private boolean serves;
  private double lastDecrement = Double.POSITIVE_INFINITY;

  Newton(Penalty penalty, boolean hessianIsCheap) {
    this.penalty = penalty;
    this.hessianIsCheap = hessianIsCheap;
  }

  @Override
  public SolverSpec.Method method() {
    return SolverSpec.Method.NEWTON;
  }

  @Override
  public Question.Kind wants() {
    return serves && !hessianIsCheap ? Question.Kind.GRADIENT : Question.Kind.GRAM;
  }

  @Override
  public Direction direction(Evaluation here) {
    boolean fresh = here.hessian() != null;
    hessian = requireNonNullElse(here.hessian(), hessian);
    Direction direction =
        Direction.of(hessian.newtonStep(here), here, penalty, Direction.Search.STRAIGHT);
    double decrement = direction.decrement();
    serves =
        here.complete()
            && decrement < FAR * here.objective()
            && (fresh || decrement < CONTRACTION * lastDecrement);
    lastDecrement = here.complete() ? decrement : Double.POSITIVE_INFINITY;
    return direction;
  }

  @Override
  public void learn(Evaluation from, Evaluation to) {
    serves &= from.objective() - to.objective() > lastDecrement / 4;
  }
}
