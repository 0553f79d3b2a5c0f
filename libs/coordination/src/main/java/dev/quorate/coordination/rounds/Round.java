package dev.quorate.coordination.rounds;

import dev.quorate.api.events.Shards;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One round of a job: counts each shard once and closes at the quorum. */
final class Round {
  private final int number;
  private final Quorum quorum;
  private final ShardSizes sizes;
  private final Map<Long, Grant> outstanding = new LinkedHashMap<>();
  private Shards covered = Shards.NONE;
  private long rows;

  Round(int number, Quorum quorum, ShardSizes sizes) {
    this.number = number;
    this.quorum = quorum;
    this.sizes = sizes;
  }

  int number() {
    return number;
  }

  Quorum quorum() {
    return quorum;
  }

  Shards covered() {
    return covered;
  }

  boolean closed() {
    return rows >= quorum.rows() || covered.equals(quorum.among());
  }

  void add(Grant grant) {
    outstanding.put(grant.id(), grant);
  }

  /** The grants that could still count, oldest first. None of them has a shard that is covered. */
  Collection<Grant> outstanding() {
    return outstanding.values();
  }

  @Nullable Grant find(long id) {
    return outstanding.get(id);
  }

  /** Counts a grant whole, and returns those that can no longer count because of it. */
  List<Grant> count(Grant grant) {
    outstanding.remove(grant.id());
    covered = covered.plus(grant.shards());
    rows += sizes.rowsIn(grant.shards());
    boolean closed = closed();
    return withdraw(other -> closed || other.shards().intersects(grant.shards()));
  }

  List<Grant> withdraw(Predicate<Grant> condition) {
    List<Grant> withdrawn = outstanding.values().stream().filter(condition).toList();
    withdrawn.forEach(grant -> outstanding.remove(grant.id()));
    return withdrawn;
  }

  /** What would be missing even if all of these grants arrived. */
  Quorum missingAfter(Stream<Grant> expected) {
    Shards reached = expected.map(Grant::shards).reduce(covered, Shards::plus);
    long shortfall = quorum.rows() - sizes.rowsIn(reached);
    return new Quorum(
        shortfall > 0 ? quorum.among().minus(reached) : Shards.NONE, shortfall, false);
  }
}
