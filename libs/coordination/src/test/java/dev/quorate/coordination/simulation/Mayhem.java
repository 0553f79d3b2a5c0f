package dev.quorate.coordination.simulation;

import java.util.List;
import java.util.Random;

/** Breaks one thing after another, and mends each a little later. */
final class Mayhem {
  private final Cluster cluster;
  private final Random random;

  Mayhem(Cluster cluster) {
    this.cluster = cluster;
    random = cluster.random;
  }

  void strike() {
    long outage = random.nextLong(6 * Timeline.SECOND);
    switch (random.nextInt(9)) {
      case 0 -> replace(cluster.workers, cluster::addWorker, outage);
      case 1 -> replace(cluster.aggregators, cluster::addAggregator, outage);
      case 2 -> replace(cluster.decomposers, cluster::addDecomposer, outage);
      case 3 -> any(cluster.workers).freezeFor(outage);
      case 4 -> any(cluster.aggregators).freezeFor(outage);
      case 5 -> any(cluster.workers).slowBy(random.nextBoolean() ? 1 : 10);
      case 6 -> cluster.network.goDownFor(outage);
      case 7 -> cluster.scheduler().dieWithin(random.nextInt(20));
      default -> suspendSome(outage);
    }
    cluster.timeline.after(outage, cluster::restartSchedulerIfDead);
  }

  private void replace(List<? extends SimulatedNode> nodes, Runnable successor, long outage) {
    SimulatedNode victim = any(nodes);
    if (victim.alive()) {
      victim.kill();
      cluster.timeline.after(outage, successor);
    }
  }

  private void suspendSome(long outage) {
    if (!cluster.accepted.isEmpty()) {
      String name = any(List.copyOf(cluster.accepted));
      cluster.scheduler().suspend(name, true);
      cluster.timeline.after(outage, () -> cluster.scheduler().suspend(name, false));
    }
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
