package dev.quorate.data.shards;

import dev.quorate.data.raw.BytesIn;
import dev.quorate.data.raw.BytesOut;
import java.util.SplittableRandom;

/**
 * Cuts a file into equal blocks and deals them to shards. Each shard gets one block from every
 * stretch of the file, so it is a fair sample even of a file that is sorted.
 */
record Deal(long start, long end, int shards, int stretches, long seed) {
  private static final int USUAL_STRETCHES = 16;
  private static final int LARGEST_BLOCK = 1 << 18;

  static Deal of(long start, long end, long rows, long seed) {
    int shards = Source.shardsFor(rows, (double) (end - start));
    long stretches =
        Math.max(
            Math.clamp(rows / shards, 1, USUAL_STRETCHES), (end - start) / shards / LARGEST_BLOCK);
    return new Deal(start, end, shards, Math.toIntExact(stretches), seed);
  }

  int blocks() {
    return shards * stretches;
  }

  /** In the order of the file. */
  int[] blocksOf(int shard) {
    var random = new SplittableRandom(seed);
    int[] blocks = new int[stretches];
    for (int stretch = 0; stretch < stretches; stretch++) {
      blocks[stretch] = stretch * shards + (shard + random.nextInt(shards)) % shards;
    }
    return blocks;
  }

  /** A block holds the rows that begin from its offset up to the next block's. */
  long offset(int block) {
    long bytes = end - start;
    return start + bytes / blocks() * block + bytes % blocks() * block / blocks();
  }

  void write(BytesOut out) {
    out.putLong(start).putLong(end).putInt(shards).putInt(stretches).putLong(seed);
  }

  static Deal read(BytesIn in) {
    return new Deal(in.getLong(), in.getLong(), in.getInt(), in.getInt(), in.getLong());
  }
}
