package dev.quorate.runtime.bus;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

/** The records on their way to the broker, in order, within a bound on their memory. */
@Singleton
public final class Outbox {
  static final int CAPACITY_BYTES = 4 * Topics.MAX_EVENT_BYTES;

  /** What a queued record costs beyond its own bytes. */
  private static final int OVERHEAD_BYTES = 1024;

  private final UnicastProcessor<Message<ProducerRecord<String, byte[]>>> records =
      UnicastProcessor.create();
  private final Semaphore room = new Semaphore(CAPACITY_BYTES);

  @Outgoing("outbox")
  Multi<Message<ProducerRecord<String, byte[]>>> records() {
    return records;
  }

  /** Returns false if there is no room, because the broker has been away for long. */
  boolean offer(ProducerRecord<String, byte[]> record) {
    int cost = record.value().length + OVERHEAD_BYTES;
    if (!room.tryAcquire(cost)) {
      return false;
    }
    records.onNext(Message.of(record, () -> release(cost), _ -> release(cost)));
    return true;
  }

  /** Waits until the broker has every record, or the time is up. */
  void flush(Duration patience) throws InterruptedException {
    if (room.tryAcquire(CAPACITY_BYTES, patience.toNanos(), TimeUnit.NANOSECONDS)) {
      room.release(CAPACITY_BYTES);
    }
  }

  private CompletableFuture<Void> release(int cost) {
    room.release(cost);
    return CompletableFuture.completedFuture(null);
  }
}
