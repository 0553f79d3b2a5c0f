package dev.quorate.runtime.links;

import dev.quorate.api.events.Payload;
import dev.quorate.runtime.authentication.Token;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Carries bulk: a small payload rides in its event, and a large one is fetched from its sender.
 * Arrays are shared and not copied, so neither the sender nor a reader may change one. Numbers
 * travel in the machine's byte order, which is little-endian wherever the services run.
 */
@Singleton
public final class Links {
  static final int INLINE_BYTES = 100_000;

  private final String host;
  private final Shelf shelf = new Shelf();
  private final LinkServer server;
  private final LinkClient client;

  public Links(LinkSettings settings, Token token) {
    host = settings.host();
    client = new LinkClient(token, settings.timeout());
    try {
      server = new LinkServer(settings, shelf, token);
    } catch (IOException failure) {
      throw new UncheckedIOException(
          "Cannot listen for links on " + host + ":" + settings.port(), failure);
    }
  }

  /** Keeps the bytes on offer until the scope is withdrawn. */
  public Payload offer(String scope, byte[] bytes) {
    return bytes.length <= INLINE_BYTES
        ? new Payload.Inline(bytes)
        : link(scope, MemorySegment.ofArray(bytes));
  }

  /** Keeps the vector on offer until the scope is withdrawn. */
  public Payload offer(String scope, double[] vector) {
    MemorySegment payload = MemorySegment.ofArray(vector);
    return payload.byteSize() <= INLINE_BYTES
        ? new Payload.Inline(payload.toArray(ValueLayout.JAVA_BYTE))
        : link(scope, payload);
  }

  /** Forgets what was offered in a scope. A transfer that has begun still ends. */
  public void withdraw(String scope) {
    shelf.withdraw(scope);
  }

  /**
   * Blocks, and can be interrupted.
   *
   * @throws IOException if the payload is withdrawn, or its sender is gone or frozen
   */
  public byte[] fetch(Payload payload) throws IOException {
    if (payload instanceof Payload.Inline(byte[] bytes)) {
      return bytes;
    }
    var link = (Payload.Linked) payload;
    if (isOwn(link)) {
      MemorySegment own = own(link);
      return own.heapBase().orElse(null) instanceof byte[] offered
          ? offered
          : own.toArray(ValueLayout.JAVA_BYTE);
    }
    var bytes = new byte[link.size()];
    download(link, MemorySegment.ofArray(bytes));
    return bytes;
  }

  /** As {@link #fetch}, for what was offered as a vector. */
  public double[] fetchVector(Payload payload) throws IOException {
    return switch (payload) {
      case Payload.Inline(byte[] bytes) -> vector(MemorySegment.ofArray(bytes));
      case Payload.Linked link when isOwn(link) -> vector(own(link));
      case Payload.Linked link -> {
        var vector = new double[link.size() / Double.BYTES];
        download(link, MemorySegment.ofArray(vector));
        yield vector;
      }
    };
  }

  @PreDestroy
  public void close() throws IOException {
    server.close();
    client.close();
  }

  private static double[] vector(MemorySegment payload) {
    return payload.heapBase().orElse(null) instanceof double[] offered
        ? offered
        : payload.toArray(ValueLayout.JAVA_DOUBLE_UNALIGNED);
  }

  private Payload link(String scope, MemorySegment payload) {
    int size = Math.toIntExact(payload.byteSize());
    return new Payload.Linked(host, server.port(), shelf.put(scope, payload), size);
  }

  private boolean isOwn(Payload.Linked link) {
    return link.port() == server.port() && link.host().equals(host);
  }

  private MemorySegment own(Payload.Linked link) throws IOException {
    MemorySegment payload = shelf.get(link.key());
    if (payload == null) {
      throw withdrawn(link);
    }
    return payload;
  }

  private void download(Payload.Linked link, MemorySegment target) throws IOException {
    if (!client.fetch(link, target)) {
      throw withdrawn(link);
    }
  }

  private static IOException withdrawn(Payload.Linked link) {
    return new IOException(link.host() + ":" + link.port() + " has withdrawn " + link.key());
  }
}
