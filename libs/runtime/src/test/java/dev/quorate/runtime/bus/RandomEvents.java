package dev.quorate.runtime.bus;

import dev.quorate.api.events.Shards;
import dev.quorate.api.jobs.Gamma;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills any event type with random values, so that a new event is tested without a new test. */
final class RandomEvents {
  private static final List<String> TEXTS =
      List.of("", "w1", "γ ≥ 3", "a\0b", "\"quoted\"\n", "🙂");
  private static final double[] EDGES = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE
  };

  private final Random random;

  RandomEvents(long seed) {
    random = new Random(seed);
  }

  Object of(Type type) {
    if (type instanceof ParameterizedType generic) {
      return container((Class<?>) generic.getRawType(), generic.getActualTypeArguments());
    }
    Class<?> plain = (Class<?>) type;
    if (plain == Gamma.class) {
      return Gamma.parse(pick(List.of("auto", "sample", "all", "6", "62.5%")));
    }
    if (plain.isEnum()) {
      return pick(List.of(plain.getEnumConstants()));
    }
    if (plain.isRecord()) {
      return record(plain);
    }
    if (plain.isArray()) {
      Object array = Array.newInstance(plain.componentType(), random.nextInt(5));
      for (int index = 0; index < Array.getLength(array); index++) {
        Array.set(array, index, of(plain.componentType()));
      }
      return array;
    }
    return EventTypes.isChoice(plain)
        ? of(pick(List.of(plain.getPermittedSubclasses())))
        : scalar(plain);
  }

  private Object record(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Object[] values = Stream.of(components).map(this::component).toArray();
    Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    try {
      return type.getDeclaredConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("Cannot make a " + type, failure);
    }
  }

  private Object component(RecordComponent component) {
    boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    return optional && random.nextBoolean() ? null : of(component.getGenericType());
  }

  private Object container(Class<?> kind, Type[] parameters) {
    List<Object> items = Stream.generate(() -> of(parameters[0])).limit(random.nextInt(3)).toList();
    if (kind == Map.class) {
      return items.stream()
          .distinct()
          .collect(Collectors.toMap(key -> key, _ -> of(parameters[1])));
    }
    return kind == Set.class ? Set.copyOf(items) : items;
  }

  private Object scalar(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "String" -> pick(TEXTS);
      case "boolean", "Boolean" -> random.nextBoolean();
      case "byte" -> (byte) random.nextInt();
      case "int", "Integer" -> random.nextInt();
      case "long", "Long" -> random.nextLong();
      case "double", "Double" ->
          random.nextBoolean() ? random.nextGaussian() : EDGES[random.nextInt(EDGES.length)];
      case "Shards" -> Shards.of(random.ints(random.nextInt(40), 0, 500));
      default -> throw new IllegalArgumentException("No random value for " + type);
    };
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
