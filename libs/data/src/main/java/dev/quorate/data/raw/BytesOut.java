package dev.quorate.data.raw;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;

/** Writes the binary form that {@link BytesIn} reads. */
public final class BytesOut {
  private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  public BytesOut putInt(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public BytesOut putLong(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  public BytesOut putDouble(double value) {
    return putLong(Double.doubleToLongBits(value));
  }

  public BytesOut putBoolean(boolean value) {
    return putInt(value ? 1 : 0);
  }

  public BytesOut putString(String value) {
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    putInt(bytes.length).room(bytes.length).put(bytes);
    return this;
  }

  public BytesOut putStrings(Collection<String> values) {
    putInt(values.size());
    for (String value : values) {
      putString(value);
    }
    return this;
  }

  public BytesOut putInts(int[] values) {
    putInt(values.length).slice(values.length * Integer.BYTES).asIntBuffer().put(values);
    return this;
  }

  public BytesOut putLongs(long[] values) {
    putInt(values.length).slice(values.length * Long.BYTES).asLongBuffer().put(values);
    return this;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private ByteBuffer slice(int bytes) {
    ByteBuffer slice = room(bytes).slice().order(buffer.order());
    buffer.position(buffer.position() + bytes);
    return slice;
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer =
          ByteBuffer.allocate(2 * buffer.capacity() + bytes)
              .order(buffer.order())
              .put(buffer.flip());
    }
    return buffer;
  }
}
