package dev.quorate.runtime.bus;

import dev.quorate.api.events.Address;
import dev.quorate.api.events.Role;
import io.smallrye.config.ConfigSourceContext;
import io.smallrye.config.ConfigSourceFactory;
import io.smallrye.config.PropertiesConfigSource;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigSource;

/**
 * This process's addresses. It publishes their partitions as the settings {@code
 * quorate.inbox.ROLE}, from which each service's channel assigns itself.
 */
public final class Inboxes implements ConfigSourceFactory {
  private static final String PROCESS = UUID.randomUUID().toString().substring(24);

  static Address address(Role role) {
    return role == Role.SCHEDULER ? Address.SCHEDULER : new Address(role, PROCESS);
  }

  /** The roles that have a channel in this process. */
  static List<Role> hosted() {
    return Stream.of(Role.values()).filter(Inboxes::hasChannel).toList();
  }

  private static boolean hasChannel(Role role) {
    String setting = "mp.messaging.incoming." + Topics.label(role) + "-inbox.connector";
    return ConfigProvider.getConfig().getOptionalValue(setting, String.class).isPresent();
  }

  @Override
  public Iterable<ConfigSource> getConfigSources(ConfigSourceContext context) {
    String partitions =
        context
            .getValue(Topics.PARTITIONS_SETTING)
            .getValueOrDefault(Integer.toString(Topics.DEFAULT_PARTITIONS));
    var topics = new Topics(Integer.parseInt(partitions));
    var settings = new HashMap<String, String>();
    settings.put(Topics.PARTITIONS_SETTING, partitions);
    for (Role role : Role.values()) {
      settings.put(
          "quorate.inbox." + Topics.label(role), Integer.toString(topics.partition(address(role))));
    }
    return List.of(new PropertiesConfigSource(settings, "inboxes", ConfigSource.DEFAULT_ORDINAL));
  }
}
