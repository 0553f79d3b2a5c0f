package dev.quorate.coordination.rounds;

import dev.quorate.api.events.Shards;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shares shards out so that members finish together, and load as little as they can. */
final class Dealer {
  /** Reading a shard costs about this many passes over it. */
  private static final int LOAD_COST = 20;

  private final List<Hand> hands;

  private static final class Hand {
    private final Member member;
    private final BitSet shards = new BitSet();
    private int cost;
    private int room;

    Hand(Member member) {
      this.member = member;
      room = member.capacity() - member.held().count();
    }

    /** An empty hand comes first: a member that gets no work could never show that it recovered. */
    double finishWith(int more) {
      return cost == 0 && more == 1 ? 0 : (cost + more) / member.weight();
    }
  }

  private Dealer(List<Member> members) {
    hands = members.stream().map(Hand::new).toList();
  }

  /** Every shard goes to one member. Members that get none are left out. */
  static Map<Member, Shards> deal(Shards shards, List<Member> members) {
    return new Dealer(members).deal(shards);
  }

  /** No more than the quorum needs, from shards that are already loaded if those are enough. */
  static Map<Member, Shards> deal(Quorum quorum, List<Member> members, ShardSizes sizes) {
    if (quorum.raced() || quorum.rows() >= sizes.rowsIn(quorum.among())) {
      return deal(quorum.among(), members);
    }
    Shards loaded =
        members.stream().map(Member::held).reduce(Shards.NONE, Shards::plus).within(quorum.among());
    long lacking = quorum.rows() - sizes.rowsIn(loaded);
    Shards usable = loaded.plus(sizes.enoughFor((double) lacking, quorum.among().minus(loaded)));
    double part = (double) quorum.rows() / sizes.rowsIn(usable);
    Map<Member, Shards> deal = deal(usable, members);
    deal.replaceAll((_, share) -> sizes.enoughFor(part * sizes.rowsIn(share), share));
    deal.values().removeIf(Shards::isEmpty);
    return deal;
  }

  private Map<Member, Shards> deal(Shards shards) {
    Map<Integer, List<Hand>> holders = new HashMap<>();
    for (Hand hand : hands) {
      hand.member.held().within(shards).stream()
          .forEach(shard -> holders.computeIfAbsent(shard, _ -> new ArrayList<>()).add(hand));
    }
    // Shards with the fewest holders go first, so that those with a choice even out the rest.
    shards.stream()
        .boxed()
        .sorted(Comparator.comparingInt(shard -> holders.getOrDefault(shard, List.of()).size()))
        .forEachOrdered(shard -> place(shard, holders.getOrDefault(shard, List.of())));
    Map<Member, Shards> deal = new LinkedHashMap<>();
    hands.stream()
        .filter(hand -> hand.cost > 0)
        .forEach(hand -> deal.put(hand.member, Shards.of(hand.shards)));
    return deal;
  }

  private void place(int shard, List<Hand> holders) {
    Hand chosen;
    if (holders.isEmpty()) {
      chosen =
          Collections.min(
              hands,
              Comparator.<Hand, Boolean>comparing(hand -> hand.room <= 0)
                  .thenComparingDouble(hand -> hand.finishWith(LOAD_COST)));
      chosen.cost += LOAD_COST;
      chosen.room--;
    } else {
      chosen = Collections.min(holders, Comparator.comparingDouble(hand -> hand.finishWith(1)));
      chosen.cost++;
    }
    chosen.shards.set(shard);
  }
}
