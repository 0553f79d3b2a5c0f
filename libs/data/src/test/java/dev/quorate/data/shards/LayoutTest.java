package dev.quorate.data.shards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quorate.api.BadInputException;
import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.data.Job;
import dev.quorate.learning.rows.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
  /** Enough that the file is first cut at line ends, with no scan. */
  private static final int MANY_ROWS = 60_000;

  private static final String PADDING = "p".repeat(70);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 5_000, MANY_ROWS})
  void everyRowIsInOneShardThoughQuotesHoldLinesThatLookLikeRows(int every) {
    String decoys = "\"" + "n,1,-1\n".repeat(12) + "n\"";
    Job job = table(MANY_ROWS, row -> (row % every == every - 1 ? decoys : PADDING) + ",1," + row);

    assertThat(Arrays.stream(job.load().labels()).sorted().toArray())
        .isEqualTo(IntStream.range(0, MANY_ROWS).asDoubleStream().toArray());
  }

  @Test
  void aShardIsTheSameBeforeAndAfterAnotherHasForcedAScan() {
    Job job = table(MANY_ROWS, row -> (row == 31_000 ? "\"a\nb\"" : PADDING) + ",1," + row);
    Layout shared = job.plan();
    IntStream.range(0, shared.shards()).parallel().forEach(shared::read);

    for (int shard = 0; shard < shared.shards(); shard++) {
      assertThat(labels(Layout.fromBytes(shared.toBytes()), shard))
          .isEqualTo(labels(shared, shard));
    }
  }

  @Test
  void everyShardOfASortedFileIsAFairSample() {
    Layout layout = table(MANY_ROWS, row -> "n,1," + (row < MANY_ROWS / 4 ? 1 : 0)).plan();

    assertThat(layout.shards()).isEqualTo(32);
    for (int shard = 0; shard < layout.shards(); shard++) {
      assertThat(Arrays.stream(labels(layout, shard)).average().orElseThrow())
          .isCloseTo(0.25, within(0.01));
    }
  }

  @Test
  void theSeedDealsTheBlocks() {
    Job job = table(2_000, row -> "n,1," + row);

    assertThat(labels(job.seed(1).plan(), 0))
        .isEqualTo(labels(job.seed(1).plan(), 0))
        .isNotEqualTo(labels(job.seed(2).plan(), 0));
  }

  @Test
  void aStrayWordFarIntoAFileIsReportedWithItsLine() {
    Job job = table(MANY_ROWS, row -> PADDING + (row == 41_234 ? ",one," : ",1,") + row);

    assertThatThrownBy(job::load)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("line 41236, column \"x\": \"one\" is not a number");
  }

  @Test
  void rowsMayBeLongerThanABlock() {
    Job job = table(5, row -> "\"" + "long\n".repeat(60_000) + "\",1," + row);

    assertThat(job.load().labels()).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
  }

  @Test
  void aBlockOfRowsInsideOneQuotedCellIsNeverCounted() {
    String swallowed = "\"" + "n,1,-1\n".repeat(5_000) + "n\"";
    Job job = table(MANY_ROWS, row -> (row == 31_000 ? swallowed : PADDING) + ",1," + row);

    assertThatThrownBy(job::load)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("inside one quoted cell");
  }

  @Test
  void estimatesTheMemory() {
    Job job = table(20_000, row -> "n," + row % 10 + ",1");

    assertThat(job.plan().memoryBytes())
        .isEqualTo(job.load().blocks().stream().mapToLong(Block::bytes).sum());
  }

  @Test
  void refusesAFileThatHasChanged() throws IOException {
    Path file = Job.write(folder, "1 1:1\n0 1:2\n");
    Layout layout = Job.on(file).plan();
    Files.writeString(file, "1 1:3\n", StandardOpenOption.APPEND);

    assertThatThrownBy(() -> layout.read(0))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("changed after the job began");
  }

  private Job table(int rows, IntFunction<String> row) {
    String text =
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", "note,x,y\n", "\n"));
    return Job.on(Job.write(folder, text)).label("y").ignore("note").model(ModelSpec.Type.LINEAR);
  }

  private static double[] labels(Layout layout, int shard) {
    return layout.read(shard).content().block().labels();
  }
}
