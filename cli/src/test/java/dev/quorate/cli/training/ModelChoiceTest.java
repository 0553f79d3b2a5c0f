package dev.quorate.cli.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.api.BadInputException;
import dev.quorate.api.jobs.ModelSpec;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelChoiceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yes no                | 4    | LOGISTIC
          +1 -1 1.0             | 1000 | LOGISTIC
          cat dog emu           | 3    | SOFTMAX
          0 1 2.0               | 1000 | SOFTMAX
          10 20 30              | 3    | LINEAR
          0.5 1.5 2             | 1000 | LINEAR
          0,5 1,5 $1,200.50     | 1000 | LINEAR
          0.5 1.5 2.5 4o        | 1000 | LINEAR
          """)
  void followsTheLabelsValues(String labels, long rows, ModelSpec.Type type) {
    assertThat(ModelChoice.of(Set.of(labels.split(" ")), rows).type()).isEqualTo(type);
  }

  @Test
  void textThatHardlyRecursIsNotTakenForClasses() {
    Set<String> weights =
        IntStream.range(0, 30).mapToObj(i -> i + " kg").collect(Collectors.toSet());

    assertThatThrownBy(() -> ModelChoice.of(weights, 40))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("30 different values in 40 rows");
    assertThat(ModelChoice.of(weights, 400).type()).isEqualTo(ModelSpec.Type.SOFTMAX);
  }
}
