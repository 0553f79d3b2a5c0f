package dev.quorate.standalone.broker;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;

/** Ports that only this machine can reach. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";

  static final int BACKLOG = 256;

  private Loopback() {}

  /** Listens on the port, or on any free one if it is 0. */
  public static ServerSocketChannel listen(int port) throws IOException {
    ServerSocketChannel listener = ServerSocketChannel.open();
    try {
      return listener.bind(new InetSocketAddress(InetAddress.ofLiteral(HOST), port), BACKLOG);
    } catch (IOException failure) {
      listener.close();
      throw failure;
    }
  }

  /** Listens on the port if it is free, and otherwise on any other. */
  public static ServerSocketChannel listenPreferring(int port) throws IOException {
    try {
      return listen(port);
    } catch (BindException _) {
      return listen(0);
    }
  }

  public static int port(ServerSocketChannel listener) {
    return listener.socket().getLocalPort();
  }
}
