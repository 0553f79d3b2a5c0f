package dev.quorate.runtime.links;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** Where this process serves large payloads. */
@ConfigMapping(prefix = "quorate.links")
public interface LinkSettings {
  /** The address to listen on, at which the other services reach this one. */
  @WithDefault("127.0.0.1")
  String host();

  /** 0 takes any free port. */
  @WithDefault("0")
  int port();

  /** How long a peer may stay silent in the middle of a transfer. */
  @WithDefault("10s")
  Duration timeout();
}
