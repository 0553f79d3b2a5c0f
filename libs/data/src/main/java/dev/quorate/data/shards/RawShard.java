package dev.quorate.data.shards;

import dev.quorate.data.raw.RawRows;

/** A shard that has been read and not yet encoded. */
public record RawShard(RawRows content) {
  /** The rows that will be trained on. */
  public int rows() {
    return content.block().rows();
  }

  /** The memory that the rows take. */
  public long bytes() {
    return content.block().bytes();
  }
}
