package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

/**
 * When a round closes.
 *
 * @param samplingError the relative error ξ allowed in a sampled gradient
 */
public record QuorumSpec(Gamma gamma, Double confidence, Double samplingError) {
  public static final QuorumSpec DEFAULT = new QuorumSpec(new Gamma.Auto(), 0.95, 0.05);

  public QuorumSpec {
    gamma = requireNonNullElse(gamma, new Gamma.Auto());
    confidence = requireNonNullElse(confidence, 0.95);
    samplingError = requireNonNullElse(samplingError, 0.05);
  }
}
