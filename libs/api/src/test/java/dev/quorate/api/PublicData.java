package dev.quorate.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public data sets, which are kept outside the repository. */
public final class PublicData {
  private PublicData() {}

  /** Skips the calling test if the file is absent, or fails it if the build requires the data. */
  public static Path path(String name) {
    Path file = Path.of(System.getProperty("quorate.data"), name).toAbsolutePath().normalize();
    if (Boolean.getBoolean("quorate.data.required")) {
      assertThat(file).exists();
    }
    assumeTrue(
        Files.exists(file),
        () -> file + " is absent: point -Dquorate.data at the public data sets");
    return file;
  }
}
