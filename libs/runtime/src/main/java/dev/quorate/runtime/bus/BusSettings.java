package dev.quorate.runtime.bus;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** How the topics are laid out. */
@ConfigMapping(prefix = "quorate.bus")
public interface BusSettings {
  /** Of the aggregators' topic and of the workers'. */
  @WithDefault("" + Topics.DEFAULT_PARTITIONS)
  int partitions();

  /** Whether a service makes the topics that are missing when it starts. */
  @WithDefault("true")
  boolean createTopics();
}
