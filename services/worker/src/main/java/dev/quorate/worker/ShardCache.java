package dev.quorate.worker;

import static java.util.Objects.requireNonNull;

import dev.quorate.api.events.Shards;
import dev.quorate.data.shards.RawShard;
import dev.quorate.learning.rows.Block;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shards in this process's memory. Past its budget, those unused for longest are forgotten. */
final class ShardCache {
  private final long budget;
  private final LinkedHashMap<Key, Resident> residents = LinkedHashMap.newLinkedHashMap(256);
  private final Map<Object, BitSet> held = new HashMap<>();
  private long used;

  /** A shard as it was read, or once it has been encoded. */
  sealed interface Resident {
    long bytes();

    record Raw(RawShard shard, long bytes) implements Resident {}

    record Encoded(List<Block> blocks, long bytes) implements Resident {}
  }

  private record Key(Object owner, int shard) {}

  ShardCache(long budget) {
    this.budget = budget;
  }

  /**
   * Only an open owner's shards are kept, so a read that outlasts its job leaves nothing behind.
   */
  synchronized void open(Object owner) {
    held.put(owner, new BitSet());
  }

  synchronized void close(Object owner) {
    held(owner).stream().forEach(shard -> forget(new Key(owner, shard)));
    held.remove(owner);
  }

  synchronized Shards held(Object owner) {
    BitSet shards = held.get(owner);
    return shards == null ? Shards.NONE : Shards.of(shards);
  }

  synchronized @Nullable Resident get(Object owner, int shard) {
    var key = new Key(owner, shard);
    Resident resident = residents.get(key);
    if (resident != null) {
      residents.putLast(key, resident);
    }
    return resident;
  }

  synchronized void put(Object owner, int shard, Resident resident) {
    BitSet shards = held.get(owner);
    if (shards == null) {
      return;
    }
    var key = new Key(owner, shard);
    forget(key);
    residents.put(key, resident);
    shards.set(shard);
    used += resident.bytes();
    while (used > budget) {
      forget(residents.sequencedKeySet().getFirst());
    }
  }

  private void forget(Key key) {
    Resident resident = residents.remove(key);
    if (resident != null) {
      used -= resident.bytes();
      requireNonNull(held.get(key.owner())).clear(key.shard());
    }
  }
}
