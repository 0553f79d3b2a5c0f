package dev.quorate.data.synthetic;

import dev.quorate.api.jobs.ModelSpec;
import java.util.List;
import java.util.SplittableRandom;

/** Draws a label from a row's true margin. */
final class Outcomes {
  /** Softmax's middle class lies within this of a margin of zero. */
  private static final double MIDDLE_CLASS = 1.5;

  private Outcomes() {}

  static List<String> classes(ModelSpec.Type model, List<String> binary) {
    return switch (model) {
      case LINEAR -> List.of();
      case LOGISTIC, SVM -> binary;
      case SOFTMAX -> List.of("0", "1", "2");
    };
  }

  static double draw(ModelSpec.Type model, double margin, SplittableRandom random) {
    double uniform = random.nextDouble();
    double noisy = margin + StrictMath.log(uniform / (1 - uniform));
    return switch (model) {
      case LINEAR -> margin + random.nextGaussian();
      case LOGISTIC, SVM -> noisy > 0 ? 1 : 0;
      case SOFTMAX -> noisy > MIDDLE_CLASS ? 2 : noisy > -MIDDLE_CLASS ? 1 : 0;
    };
  }
}
