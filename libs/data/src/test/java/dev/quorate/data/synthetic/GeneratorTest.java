package dev.quorate.data.synthetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quorate.api.jobs.DataSpec.Generate.Kind;
import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.data.Job;
import dev.quorate.data.Loaded;
import dev.quorate.learning.rows.Block;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorTest {
  @ParameterizedTest
  @EnumSource(Kind.class)
  void theSeedFixesTheRows(Kind kind) {
    List<String> rows = Job.generating(kind, 101, 20).seed(1).load().rows();

    assertThat(rows)
        .hasSize(101)
        .doesNotHaveDuplicates()
        .isEqualTo(Job.generating(kind, 101, 20).seed(1).load().rows())
        .doesNotContainAnyElementsOf(Job.generating(kind, 101, 20).seed(2).load().rows());
  }

  @ParameterizedTest
  @CsvSource({"LINEAR, 0", "LOGISTIC, 2", "SVM, 2", "SOFTMAX, 3"})
  void labelsSuitTheModel(ModelSpec.Type model, int classes) {
    Loaded loaded = Job.generating(Kind.DENSE, 500, 5).model(model).load();

    assertThat(loaded.encoding().classes()).hasSize(classes);
    assertThat(Arrays.stream(loaded.labels()).distinct().count())
        .isEqualTo(classes == 0 ? 500 : classes);
  }

  @Test
  void aRegressionsVarianceIsTheMarginsPlusTheNoises() {
    double[] labels =
        Job.generating(Kind.DENSE, 20_000, 30).model(ModelSpec.Type.LINEAR).load().labels();

    assertThat(Arrays.stream(labels).map(label -> label * label).average().orElseThrow())
        .isCloseTo(9 + 1, within(0.4));
  }

  @Test
  void sparseRowsHaveAbout115EntriesAndOneInThreeIsPositive() {
    Loaded loaded = Job.generating(Kind.SPARSE, 3_000, 1_000_000).load();

    assertThat(loaded.blocks().stream().mapToDouble(Block::size).sum() / 3_000)
        .isCloseTo(115, within(4.0));
    assertThat(Arrays.stream(loaded.labels()).average().orElseThrow())
        .isCloseTo(1 / 3.0, within(0.08));
    assertThat(loaded.encoding().declaredFeatures()).isBetween(999_000L, 1_000_000L);
  }
}
