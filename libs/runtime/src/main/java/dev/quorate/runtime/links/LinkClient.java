package dev.quorate.runtime.links;

import dev.quorate.api.events.Payload;
import dev.quorate.runtime.authentication.Token;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Fetches payloads from other processes, keeping its connections for the next time. */
final class LinkClient implements Closeable {
  private record Idle(String host, int port, Wire wire, long sinceNanos) {}

  private final Token token;
  private final Duration timeout;

  /** Newest first. */
  private final ConcurrentLinkedDeque<Idle> pool = new ConcurrentLinkedDeque<>();

  LinkClient(Token token, Duration timeout) {
    this.token = token;
    this.timeout = timeout;
  }

  /** Fills the target, or returns false if the peer no longer offers the payload. */
  boolean fetch(Payload.Linked link, MemorySegment target) throws IOException {
    closeIdleFor(LinkServer.IDLE_LIMIT.dividedBy(2));
    for (Idle idle : pool) {
      if (idle.port() == link.port() && idle.host().equals(link.host()) && pool.remove(idle)) {
        try {
          return transfer(idle.wire(), link, target);
        } catch (InterruptedIOException timedOutOrInterrupted) {
          throw timedOutOrInterrupted;
        } catch (IOException stale) {
          // The peer may have restarted on the same port: a new connection will tell.
          break;
        }
      }
    }
    return transfer(connect(link), link, target);
  }

  private Wire connect(Payload.Linked link) throws IOException {
    var wire = new Wire(SocketChannel.open(), timeout);
    try {
      wire.connect(new InetSocketAddress(link.host(), link.port()));
      Handshake.asClient(wire, token);
      return wire;
    } catch (IOException failure) {
      wire.close();
      throw failure;
    }
  }

  private boolean transfer(Wire wire, Payload.Linked link, MemorySegment target)
      throws IOException {
    try {
      wire.write(link.key().getBytes(StandardCharsets.US_ASCII));
      long size = ByteBuffer.wrap(wire.read(Long.BYTES)).getLong();
      boolean offered = size >= 0;
      if (offered) {
        if (size != target.byteSize()) {
          throw new IOException("Expected " + target.byteSize() + " bytes, but found " + size);
        }
        wire.read(target);
      }
      pool.addFirst(new Idle(link.host(), link.port(), wire, System.nanoTime()));
      return offered;
    } catch (IOException failure) {
      wire.close();
      throw failure;
    }
  }

  private void closeIdleFor(Duration age) throws IOException {
    for (Idle idle : pool) {
      if (System.nanoTime() - idle.sinceNanos() >= age.toNanos() && pool.remove(idle)) {
        idle.wire().close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    closeIdleFor(Duration.ZERO);
  }
}
