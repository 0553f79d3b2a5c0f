package dev.quorate.worker;

import dev.quorate.api.events.Node;
import dev.quorate.api.events.Shards;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A worker's threads, which take shards one at a time until none is left. */
final class Team {
  private final int threads;
  private final ExecutorService helpers;

  Team(Node node) {
    threads = node.threads();
    helpers =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().name("worker-" + node.name() + "-", 2).daemon().factory());
  }

  /**
   * Visits each shard once, with a visitor of its own for each thread that takes part.
   *
   * @param wanted asked before each shard
   * @return whether every shard was visited
   */
  boolean visit(Shards shards, Supplier<IntConsumer> visitors, BooleanSupplier wanted) {
    int[] numbers = shards.stream().toArray();
    var next = new AtomicInteger();
    var visited = new AtomicInteger();
    var failure = new AtomicReference<Throwable>();
    Runnable shift =
        () -> {
          try {
            IntConsumer visitor = visitors.get();
            for (int i = next.getAndIncrement();
                i < numbers.length && failure.get() == null && wanted.getAsBoolean();
                i = next.getAndIncrement()) {
              visitor.accept(numbers[i]);
              visited.incrementAndGet();
            }
          } catch (RuntimeException | Error thrown) {
            failure.compareAndSet(null, thrown);
          }
        };
    List<CompletableFuture<Void>> others =
        IntStream.range(1, Math.min(threads, numbers.length))
            .mapToObj(_ -> CompletableFuture.runAsync(shift, helpers))
            .toList();
    shift.run();
    others.forEach(CompletableFuture::join);
    return switch (failure.get()) {
      case null -> visited.get() == numbers.length;
      case Error error -> throw error;
      case Throwable thrown -> throw (RuntimeException) thrown;
    };
  }
}
