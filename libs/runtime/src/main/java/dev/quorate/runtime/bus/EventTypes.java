package dev.quorate.runtime.bus;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.quorate.api.events.Event;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The records and sealed interfaces that an event may hold, found by following {@link Event}. */
final class EventTypes {
  private EventTypes() {}

  static Set<Class<?>> all() {
    var found = new LinkedHashSet<Class<?>>();
    collect(Event.class, found);
    return found;
  }

  private static void collect(Type type, Set<Class<?>> found) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(argument -> collect(argument, found));
    } else if (type instanceof Class<?> record && record.isRecord() && found.add(record)) {
      for (RecordComponent component : record.getRecordComponents()) {
        collect(component.getGenericType(), found);
      }
    } else if (type instanceof Class<?> choice && isChoice(choice) && found.add(choice)) {
      Stream.of(choice.getPermittedSubclasses()).forEach(option -> collect(option, found));
    }
  }

  /** A sealed interface, unless it is written as one value, as a quorum's size is. */
  static boolean isChoice(Class<?> type) {
    return type.isInterface()
        && type.isSealed()
        && Stream.of(type.getMethods())
            .noneMatch(method -> method.isAnnotationPresent(JsonValue.class));
  }
}
