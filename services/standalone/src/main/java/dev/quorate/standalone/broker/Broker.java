package dev.quorate.standalone.broker;

import dev.quorate.runtime.bus.Topics;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.raft.QuorumConfig;

/**
 * A Kafka broker and its controller in this process, behind a password. It is handed a socket that
 * already listens, so no other process can take the port, and clients that start sooner wait in the
 * socket's backlog instead of backing off.
 */
public final class Broker implements AutoCloseable {
  private final ControllerServer controller;
  private final BrokerServer broker;

  /** Returns once the broker serves. Whatever the folder held is deleted. */
  public Broker(Path folder, ServerSocketChannel clients, String password, Topics topics)
      throws IOException {
    this(folder, clients, Loopback.HOST, password, topics);
  }

  /** A broker that clients are told to find at {@code host}. */
  Broker(Path folder, ServerSocketChannel clients, String host, String password, Topics topics)
      throws IOException {
    ServerSocketChannel quorum = Loopback.listen(0);
    int port = Loopback.port(clients);
    var config =
        new KafkaConfig(
            BrokerSettings.of(folder, host, port, Loopback.port(quorum), password), false);
    var storage = new BrokerStorage(folder);
    var shared =
        new SharedServer(
            config,
            storage.format(),
            Time.SYSTEM,
            new Metrics(),
            CompletableFuture.completedFuture(
                QuorumConfig.parseVoterConnections(config.quorumConfig().voters())),
            List.of(),
            new StandardFaultHandlerFactory(),
            (_, address, _, _) -> {
              ServerSocketChannel listener = address.getPort() == port ? clients : quorum;
              listener.configureBlocking(false);
              return listener;
            });
    controller =
        new ControllerServer(shared, KafkaRaftServer.configSchema(), storage.metadata(topics));
    broker = new BrokerServer(shared);
    controller.startup();
    broker.startup();
  }

  @Override
  public void close() {
    broker.shutdown();
    controller.shutdown();
  }
}
