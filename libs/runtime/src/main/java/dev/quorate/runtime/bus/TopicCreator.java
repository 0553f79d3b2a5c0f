package dev.quorate.runtime.bus;

import dev.quorate.api.events.Role;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicExistsException;

/** Makes the topics before the channels open, lest the broker make them with its own defaults. */
@Singleton
final class TopicCreator {
  private final BusSettings settings;
  private final Map<String, Object> kafka;

  TopicCreator(
      BusSettings settings, @Identifier("default-kafka-broker") Map<String, Object> kafka) {
    this.settings = settings;
    this.kafka = kafka;
  }

  void create(@Observes @Priority(Interceptor.Priority.LIBRARY_BEFORE - 1) StartupEvent start)
      throws InterruptedException {
    if (!settings.createTopics()) {
      return;
    }
    try (Admin admin = Admin.create(kafka)) {
      List<NewTopic> topics = Stream.of(Role.values()).map(this::topic).toList();
      for (KafkaFuture<Void> creation : admin.createTopics(topics).values().values()) {
        await(creation);
      }
    }
  }

  private NewTopic topic(Role role) {
    int partitions = new Topics(settings.partitions()).partitions(role);
    return new NewTopic(Topics.name(role), Optional.of(partitions), Optional.empty())
        .configs(Topics.SETTINGS);
  }

  private void await(KafkaFuture<Void> creation) throws InterruptedException {
    try {
      creation.get();
    } catch (ExecutionException failure) {
      if (!(failure.getCause() instanceof TopicExistsException)) {
        throw new IllegalStateException(
            "Cannot make the topics on Kafka at " + kafka.get("bootstrap.servers"), failure);
      }
    }
  }
}
