package dev.quorate.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.api.PublicData;
import dev.quorate.api.jobs.ModelSpec;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures are those that the data sets' own descriptions give. */
class PublicFilesTest {
  @ParameterizedTest
  @CsvSource({
    "libsvm/a9a, , LOGISTIC, 32561, 123, 123, -1 +1",
    "libsvm/heart_scale, , SVM, 270, 13, 13, -1 +1",
    "libsvm/agaricus.txt.train, , LOGISTIC, 6513, 117, 126, 0 1",
    "libsvm/rcv1_small.train, , LOGISTIC, 1000, 9738, 47117, -1 1",
    "csv/adult.data, 15, LOGISTIC, 32561, 108, 108, <=50K >50K",
    "csv/winequality-red.csv, quality, LINEAR, 1599, 11, 11, ''",
    "csv/abalone.csv, rings, LINEAR, 4177, 10, 10, ''",
    "csv/california_housing.csv, median_house_value, LINEAR, 20640, 13, 13, ''",
    "csv/breast_cancer.csv, target, LOGISTIC, 569, 30, 30, 0 1",
    "csv/iris.csv, species, SOFTMAX, 150, 4, 4, setosa versicolor virginica",
    "csv/digits.csv, digit, SOFTMAX, 1797, 64, 64, 0 1 2 3 4 5 6 7 8 9",
    "nist/Longley.csv, y, LINEAR, 16, 6, 6, ''",
    "nist/Pontius.csv, y, LINEAR, 40, 1, 1, ''"
  })
  void shardsHoldTheRowsThatAScanFinds(
      String name,
      String label,
      ModelSpec.Type model,
      int rows,
      int features,
      int declared,
      String classes) {
    Path file = PublicData.path(name);
    Loaded loaded = Job.on(file).label(label).model(model).load();

    assertThat(loaded.encoding().rows()).isEqualTo(rows);
    assertThat(loaded.encoding().features()).isEqualTo(features);
    assertThat(loaded.encoding().declaredFeatures()).isEqualTo(declared);
    assertThat(String.join(" ", loaded.encoding().classes())).isEqualTo(classes);
    assertThat(loaded.rows().stream().sorted().toList())
        .hasSize(rows)
        .isEqualTo(loaded.score(file, true).rows().stream().sorted().toList());
  }

  @Test
  void adultsTestLabelsAreReadDespiteTheirFullStops() {
    Loaded adult = Job.on(PublicData.path("csv/adult.data")).label("15").load();
    Path test = PublicData.path("csv/adult.test");

    assertThat(adult.score(test, false).labels()).hasSize(16_281);
    assertThat(Arrays.stream(adult.score(test, true).labels()).sum()).isEqualTo(3_846);
  }

  @Test
  void californiasGapsAreCounted() {
    Job job =
        Job.on(PublicData.path("csv/california_housing.csv"))
            .label("median_house_value")
            .model(ModelSpec.Type.LINEAR);

    assertThat(job.load().encoding().notes())
        .containsExactly("Filled 207 missing cells with the column's mean, in \"total_bedrooms\".");
  }
}
