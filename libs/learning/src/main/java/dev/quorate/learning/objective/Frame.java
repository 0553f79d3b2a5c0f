package dev.quorate.learning.objective;

import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.learning.Dataset;
import dev.quorate.learning.Weights;
import dev.quorate.learning.kernels.Kernels;
import dev.quorate.learning.passes.Question;
import dev.quorate.learning.passes.Shape;
import dev.quorate.learning.passes.Survey;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The coordinates that the solvers work in. Features are centred, and the intercepts take up the
 * difference, so that a column of timestamps keeps its digits and the model is the same.
 *
 * @param centre one stride long, or empty if no feature is moved
 * @param survey absent if the features are too many to be worth one
 */
public record Frame(Shape shape, double[] centre, @Nullable Survey survey) {
  private static final int MAX_SURVEYED_FEATURES = 100_000;
  private static final int SURVEY_ROWS = 1000;

  /**
   * A feature whose variance is a smaller part of its mean square is far from zero, or constant.
   */
  private static final double FAR = 1e-6;

  private static final double[] NONE = {};

  /** Spends up to two rounds. */
  public static Frame find(ModelSpec model, Shape shape, Rounds rounds) {
    if (shape.features() > MAX_SURVEYED_FEATURES || rounds.areSpent()) {
      return new Frame(shape, NONE, null);
    }
    var sample = new Dataset.Sample.AtLeast(Math.min(SURVEY_ROWS, rounds.rows()));
    Survey survey = survey(model, shape, NONE, rounds, sample);
    if (!model.intercept()) {
      return new Frame(shape, NONE, survey);
    }
    double[] centre = new double[shape.stride()];
    boolean anyFar = false;
    for (int feature = 0; feature < shape.features(); feature++) {
      double mean = survey.mean(feature);
      boolean far = survey.isFull(feature) && mean * mean > (1 - FAR) * survey.meanSquare(feature);
      centre[feature] = far || !survey.isSparse() ? mean : 0;
      anyFar |= far;
    }
    if (!anyFar || rounds.areSpent()) {
      return new Frame(shape, survey.isSparse() ? NONE : centre, survey);
    }
    // A second look makes a constant feature exactly zero. It covers all rows because a sparse
    // feature can be moved only if every row stores it.
    Survey all = survey(model, shape, centre, rounds, rounds.allRows());
    for (int feature = 0; feature < shape.features(); feature++) {
      centre[feature] = all.isFull(feature) ? centre[feature] + all.mean(feature) : 0;
    }
    return new Frame(shape, centre, all);
  }

  private static Survey survey(
      ModelSpec model, Shape shape, double[] centre, Rounds rounds, Dataset.Sample sample) {
    var question = new Question(Question.Kind.SURVEY, model.type(), shape, NONE, centre, NONE);
    Dataset.Sums sums = rounds.ask(question, sample);
    return new Survey(sums.values(), sums.rows());
  }

  /** The model on the features as given. Softmax intercepts are made to sum to zero. */
  public Weights weights(double[] point) {
    int outputs = shape.outputs();
    double[] values = new double[shape.features() * outputs];
    double[] intercepts = new double[outputs];
    for (int output = 0; output < outputs; output++) {
      for (int feature = 0, start = shape.start(output); feature < shape.features(); feature++) {
        values[feature * outputs + output] = point[start + feature];
      }
      intercepts[output] = point[shape.intercept(output)] - scoreOfCentre(point, output);
    }
    double common = outputs > 1 ? Arrays.stream(intercepts).sum() / outputs : 0;
    Arrays.setAll(intercepts, output -> intercepts[output] - common);
    return new Weights(shape.features(), outputs, values, intercepts);
  }

  public double[] point(Weights weights) {
    double[] point = new double[shape.length()];
    for (int output = 0; output < shape.outputs(); output++) {
      for (int feature = 0, start = shape.start(output); feature < shape.features(); feature++) {
        point[start + feature] = weights.values()[feature * shape.outputs() + output];
      }
      point[shape.intercept(output)] = weights.intercepts()[output] + scoreOfCentre(point, output);
    }
    return point;
  }

  private double scoreOfCentre(double[] point, int output) {
    return Kernels.dot(centre, 0, point, shape.start(output), centre.length);
  }
}
