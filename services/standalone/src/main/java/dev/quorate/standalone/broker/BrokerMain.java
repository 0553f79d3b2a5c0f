package dev.quorate.standalone.broker;

import static java.util.Objects.requireNonNullElse;

import dev.quorate.runtime.bus.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.logging.Level;

/** The broker as a process of its own, for running the services apart on one machine. */
public final class BrokerMain {
  private BrokerMain() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String password = requireNonNullElse(System.getenv("QUORATE_KAFKA_PASSWORD"), "");
    if (arguments.length != 2
        || !arguments[1].matches("\\d{1,5}")
        || !password.matches("[\\w.+/=-]+")) {
      System.err.println(
          "Usage: BrokerMain FOLDER PORT, with QUORATE_KAFKA_PASSWORD made of letters, digits and ._+/=-");
      System.exit(2);
    }
    java.util.logging.Logger.getLogger("").setLevel(Level.WARNING);
    int port = Integer.parseInt(arguments[1]);
    Path log = Path.of(arguments[0], "kafka-log").toAbsolutePath();
    try (var _ =
        new Broker(log, Loopback.listen(port), password, new Topics(Topics.DEFAULT_PARTITIONS))) {
      System.out.println("The broker is ready on " + Loopback.HOST + ":" + port);
      Thread.currentThread().join();
    }
  }
}
