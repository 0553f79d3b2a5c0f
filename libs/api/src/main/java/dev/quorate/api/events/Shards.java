package dev.quorate.api.events;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.BitSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of a job's shard numbers. */
public final class Shards {
  public static final Shards NONE = new Shards(new BitSet());

  private final BitSet bits;

  private Shards(BitSet bits) {
    this.bits = bits;
  }

  public static Shards of(BitSet bits) {
    return new Shards((BitSet) bits.clone());
  }

  public static Shards of(IntStream shards) {
    return new Shards(shards.collect(BitSet::new, BitSet::set, BitSet::or));
  }

  public static Shards all(int count) {
    var bits = new BitSet();
    bits.set(0, count);
    return new Shards(bits);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Shards fromBytes(byte[] bytes) {
    return new Shards(BitSet.valueOf(bytes));
  }

  @JsonValue
  byte[] toBytes() {
    return bits.toByteArray();
  }

  public BitSet toBitSet() {
    return (BitSet) bits.clone();
  }

  public int count() {
    return bits.cardinality();
  }

  public boolean isEmpty() {
    return bits.isEmpty();
  }

  public boolean contains(int shard) {
    return bits.get(shard);
  }

  public boolean intersects(Shards other) {
    return bits.intersects(other.bits);
  }

  public Shards plus(Shards other) {
    return combined(other, BitSet::or);
  }

  public Shards minus(Shards other) {
    return combined(other, BitSet::andNot);
  }

  public Shards within(Shards other) {
    return combined(other, BitSet::and);
  }

  /** The lowest shards, or all of them if there are no more than that. */
  public Shards first(int count) {
    return of(stream().limit(Math.max(0, count)));
  }

  /** In rising order. */
  public IntStream stream() {
    return bits.stream();
  }

  private Shards combined(Shards other, BiConsumer<BitSet, BitSet> operation) {
    BitSet result = toBitSet();
    operation.accept(result, other.bits);
    return new Shards(result);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shards that && bits.equals(that.bits);
  }

  @Override
  public int hashCode() {
    return bits.hashCode();
  }

  @Override
  public String toString() {
    return bits.toString();
  }
}
