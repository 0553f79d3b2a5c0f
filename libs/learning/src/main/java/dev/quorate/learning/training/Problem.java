package dev.quorate.learning.training;

import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.learning.passes.Shape;

/**
 * What to fit.
 *
 * @param features counted after encoding
 * @param classes 0 for a linear model
 */
public record Problem(ModelSpec model, int features, int classes) {
  Shape shape() {
    return new Shape(features, model.type() == ModelSpec.Type.SOFTMAX ? classes : 1);
  }
}
