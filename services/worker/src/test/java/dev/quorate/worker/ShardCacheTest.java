package dev.quorate.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardCacheTest {
  private static final ShardCache.Resident TEN_BYTES =
      new ShardCache.Resident.Encoded(List.of(), 10);

  private final ShardCache cache = new ShardCache(30);

  @Test
  void pastItsBudgetItForgetsWhatWasUnusedForLongest() {
    cache.open("paused");
    cache.open("running");
    cache.put("paused", 0, TEN_BYTES);
    cache.put("paused", 1, TEN_BYTES);
    cache.put("running", 5, TEN_BYTES);
    assertThat(cache.get("paused", 0)).isSameAs(TEN_BYTES);
    cache.put("running", 6, TEN_BYTES);
    assertThat(cache.held("paused").stream()).containsExactly(0);
    assertThat(cache.held("running").stream()).containsExactly(5, 6);
  }

  @Test
  void aReplacedShardIsCountedOnce() {
    cache.open("job");
    IntStream.of(0, 1, 1, 1, 2).forEach(shard -> cache.put("job", shard, TEN_BYTES));
    assertThat(cache.held("job").stream()).containsExactly(0, 1, 2);
  }

  @Test
  void aReadThatOutlastsItsJobLeavesNothing() {
    cache.open("job");
    cache.put("job", 0, TEN_BYTES);
    cache.close("job");
    cache.put("job", 1, TEN_BYTES);
    assertThat(cache.get("job", 0)).isNull();
    assertThat(cache.get("job", 1)).isNull();
  }
}
