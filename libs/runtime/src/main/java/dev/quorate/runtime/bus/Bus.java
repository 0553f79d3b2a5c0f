package dev.quorate.runtime.bus;

import static java.util.Objects.requireNonNull;

import dev.quorate.api.events.Address;
import dev.quorate.api.events.Event;
import dev.quorate.api.events.NodeEvent;
import dev.quorate.api.events.Role;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jboss.logging.Logger;

/** Carries events between services, over Kafka. */
@Singleton
public final class Bus {
  private static final Logger LOG = Logger.getLogger(Bus.class);

  private final Topics topics;
  private final Outbox outbox;
  private final Counter dropped;
  private final Map<Role, CompletableFuture<Void>> welcomes = new EnumMap<>(Role.class);

  Bus(BusSettings settings, Outbox outbox, MeterRegistry meters) {
    this.topics = new Topics(settings.partitions());
    this.outbox = outbox;
    this.dropped = meters.counter("quorate.events.dropped");
    for (Role role : Role.values()) {
      welcomes.put(role, new CompletableFuture<>());
    }
  }

  /** This process's inbox for a role. */
  public Address address(Role role) {
    return Inboxes.address(role);
  }

  /** Whether the role's service runs in this process. */
  public boolean hosts(Role role) {
    return Inboxes.hosted().contains(role);
  }

  /**
   * Never blocks or throws. Events to one address keep their order, but are dropped when the broker
   * has been away for long.
   */
  public void send(Address to, Event event) {
    try {
      byte[] record = EventCodec.encode(to, event);
      if (record.length > Topics.MAX_EVENT_BYTES) {
        throw new IOException(record.length + " bytes exceed " + Topics.MAX_EVENT_BYTES);
      }
      String topic = Topics.name(to.role());
      if (!outbox.offer(new ProducerRecord<>(topic, topics.partition(to), null, record))) {
        dropped.increment();
      }
    } catch (IOException | RuntimeException failure) {
      dropped.increment();
      LOG.errorf(failure, "Cannot send %s to %s", event.getClass().getSimpleName(), to);
    }
  }

  /**
   * Passes a record from a role's channel to its handler, if it is for this process. The handler
   * runs on an event loop, and must not block. Nothing that it throws stops the channel.
   */
  public void deliver(Role role, byte[] record, Consumer<Event> handler) {
    try {
      switch (EventCodec.decode(address(role), record)) {
        case null -> {}
        case NodeEvent.Hello(Address from) -> send(from, new NodeEvent.Welcome());
        case NodeEvent.Welcome _ -> welcome(role).complete(null);
        case Event event -> handler.accept(event);
      }
    } catch (Throwable failure) {
      dropped.increment();
      LOG.errorf(failure, "Skipped an event for the %s", Topics.label(role));
    }
  }

  /** Completes once events are known to flow both ways between the role and the scheduler. */
  CompletableFuture<Void> welcome(Role role) {
    return requireNonNull(welcomes.get(role));
  }
}
