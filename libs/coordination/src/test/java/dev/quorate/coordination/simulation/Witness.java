package dev.quorate.coordination.simulation;

import dev.quorate.api.events.Payload;
import dev.quorate.api.events.Shards;
import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * Stands in for a vector of sums: says what a worker really computed, whatever its event claims.
 */
record Witness(int epoch, int round, Shards shards) {
  Payload toPayload() {
    byte[] bits = shards.toBitSet().toByteArray();
    return new Payload.Inline(
        ByteBuffer.allocate(8 + bits.length).putInt(epoch).putInt(round).put(bits).array());
  }

  static Witness of(Payload payload) {
    ByteBuffer bytes = ByteBuffer.wrap(((Payload.Inline) payload).bytes());
    return new Witness(bytes.getInt(), bytes.getInt(), Shards.of(BitSet.valueOf(bytes)));
  }
}
