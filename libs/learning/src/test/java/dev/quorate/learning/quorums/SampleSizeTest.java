package dev.quorate.learning.quorums;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleSizeTest {
  @ParameterizedTest
  @CsvSource({
    "1000000, 0.95, 0.01, 10000, 4",
    "1000000, 0.95, 0.005, 10000, 14",
    "100000, 0.99, 0.01, 5000, 8",
    "60000, 0.95, 0.01, 7500, 4"
  })
  void algorithmOneGivesGamma(
      long rows, double confidence, double error, double shareRows, int gamma) {
    assertThat(SampleSize.gamma(rows, confidence, error, shareRows)).isEqualTo(gamma);
  }
}
