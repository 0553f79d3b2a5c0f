package dev.quorate.runtime.bus;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.helpers.test.AssertSubscriber;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.junit.jupiter.api.Test;

class OutboxTest {
  @Test
  void refusesRecordsUntilTheBrokerHasAnsweredForOthers() {
    var outbox = new Outbox();
    var record = new ProducerRecord<String, byte[]>("topic", new byte[Outbox.CAPACITY_BYTES / 3]);
    assertThat(Stream.generate(() -> outbox.offer(record)).limit(3))
        .containsExactly(true, true, false);

    AssertSubscriber<Message<?>> broker =
        outbox.records().subscribe().withSubscriber(AssertSubscriber.create(2));
    broker.getItems().getFirst().ack();
    broker.getItems().getLast().nack(new IOException("no broker"));

    assertThat(Stream.generate(() -> outbox.offer(record)).limit(3))
        .containsExactly(true, true, false);
  }
}
