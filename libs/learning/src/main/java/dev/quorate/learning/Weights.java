package dev.quorate.learning;

/**
 * A linear model on the features as given. Feature f's weight for output k is at {@code f * outputs
 * + k}. Softmax has an output for each class, and the other models have one.
 */
public record Weights(int features, int outputs, double[] values, double[] intercepts) {}
