package dev.quorate.worker.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.learning.training.Fit;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  @Test
  void theMadeUpTableIsReadAndFitted() throws IOException {
    assertThat(Rehearsal.run()).isNotEmpty().allMatch(Fit::converged);
  }
}
