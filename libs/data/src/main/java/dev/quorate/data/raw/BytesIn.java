package dev.quorate.data.raw;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads what {@link BytesOut} wrote. No length is believed that the bytes cannot hold. */
public final class BytesIn {
  private final ByteBuffer buffer;

  public BytesIn(byte[] bytes) {
    buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public int getInt() {
    return buffer.getInt();
  }

  public long getLong() {
    return buffer.getLong();
  }

  public double getDouble() {
    return buffer.getDouble();
  }

  public boolean getBoolean() {
    return getInt() != 0;
  }

  public String getString() {
    byte[] bytes = new byte[getCount(1)];
    buffer.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  public List<String> getStrings() {
    String[] values = new String[getCount(Integer.BYTES)];
    for (int i = 0; i < values.length; i++) {
      values[i] = getString();
    }
    return List.of(values);
  }

  public int[] getInts() {
    int[] values = new int[getCount(Integer.BYTES)];
    slice(values.length * Integer.BYTES).asIntBuffer().get(values);
    return values;
  }

  public long[] getLongs() {
    long[] values = new long[getCount(Long.BYTES)];
    slice(values.length * Long.BYTES).asLongBuffer().get(values);
    return values;
  }

  /** The length of a list whose items take at least this many bytes each. */
  public int getCount(int bytesEach) {
    int count = getInt();
    if (count < 0 || count > buffer.remaining() / bytesEach) {
      throw new BufferUnderflowException();
    }
    return count;
  }

  private ByteBuffer slice(int bytes) {
    ByteBuffer slice = buffer.slice().order(buffer.order());
    buffer.position(buffer.position() + bytes);
    return slice;
  }
}
