package dev.quorate.coordination.rounds;

import dev.quorate.api.events.Address;
import dev.quorate.api.events.Attempt;
import dev.quorate.api.events.Brief;
import dev.quorate.api.events.Node;
import dev.quorate.api.events.Payload;
import dev.quorate.api.events.Plan;
import dev.quorate.api.events.RoundEvent;
import dev.quorate.api.events.RoundEvent.BackupRequested;
import dev.quorate.api.events.RoundEvent.Contributed;
import dev.quorate.api.events.RoundEvent.Granted;
import dev.quorate.api.events.RoundEvent.Holding;
import dev.quorate.api.events.RoundEvent.Refused;
import dev.quorate.api.events.RoundEvent.Revoked;
import dev.quorate.api.events.Shards;
import dev.quorate.api.status.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rounds of one attempt, as its aggregator decides them: who sums which shards, who stands in
 * for a worker that lags, and which contributions count. After any call, {@link #advance} says what
 * to send. Times are in nanoseconds.
 */
public final class Rounds {
  private static final long RESEND_NANOS = Duration.ofMillis(500).toNanos();

  private final Attempt attempt;
  private final Address aggregator;
  private final ShardSizes sizes;
  private final boolean backedUp;
  private final Crew crew;
  private final Patience patience;
  private final Survey survey;
  private final Backups backups = new Backups();
  private final List<Dispatch> outbox = new ArrayList<>();
  private Brief brief;
  private Round round;
  private Attendance attendance = new Attendance();
  private @Nullable Payload question;
  private @Nullable Failure refusal;
  private long lastGrant;

  /** An event, and the worker process that it goes to. */
  public record Dispatch(Address to, RoundEvent event) {}

  /** What to send now, and when to call again if nothing has happened by then. */
  public record Actions(List<Dispatch> dispatches, long wakeAt) {}

  /** Without {@code backedUp}, shards move only when their holder leaves. */
  public Rounds(
      Attempt attempt,
      Address aggregator,
      Plan plan,
      Brief brief,
      ShardSizes sizes,
      boolean backedUp) {
    long shardBytes = Math.max(1, plan.memoryBytes() / plan.shards());
    this.attempt = attempt;
    this.aggregator = aggregator;
    this.brief = brief;
    this.sizes = sizes;
    this.backedUp = backedUp;
    crew = new Crew(shardBytes);
    patience = new Patience(shardBytes);
    survey = new Survey(plan.shards(), shardBytes);
    round = new Round(0, Quorum.allOf(Shards.NONE), sizes);
  }

  /** Replaces the workers. What a departed one owed is granted again. */
  public void staff(List<Node> workers, List<Node> spares) {
    crew.staff(workers, spares);
    withdrawFromDeparted();
  }

  /** M: how many workers share the rows. */
  public int shares() {
    return Math.max(1, crew.regulars().size());
  }

  /** Asks the workers what they still hold from an earlier attempt. */
  public void callRoll() {
    crew.regulars().forEach(member -> requestBackup(member, Shards.NONE));
  }

  public boolean allPresent() {
    return crew.regulars().stream().allMatch(Member::heard);
  }

  /** Opens the round that reads every shard for the first time and counts its rows. */
  public void openSurvey() {
    begin(Quorum.allOf(sizes.all()), null);
    patience.opened(0);
  }

  /** Replaces the brief, once the survey has settled the encoding. */
  public void rebrief(Brief settled) {
    brief = settled;
    crew.where(_ -> true).forEach(member -> member.briefed(false));
  }

  public void open(Payload asked, Quorum quorum, long now) {
    begin(quorum, asked);
    Map<Member, Shards> toLoad =
        backedUp
            ? backups.choose(sizes.all(), crew.regulars(), patience.loadNanos(), now)
            : Map.of();
    // A slow member would keep the round waiting for as long as it takes over one backup.
    List<Member> starters =
        crew.starters(
            member -> member.benched(round.number()) || (member.slow() && backups.loading(member)));
    Map<Member, Shards> deal = starters.isEmpty() ? Map.of() : Dealer.deal(quorum, starters, sizes);
    patience.opened(deal.values().stream().mapToInt(Shards::count).sum());
    attendance.dealt(deal);
    deal.forEach((member, shards) -> grant(member, shards, true, now));
    toLoad.forEach(this::requestBackup);
  }

  private void begin(Quorum quorum, @Nullable Payload asked) {
    round = new Round(round.number() + 1, quorum, sizes);
    attendance = new Attendance();
    question = asked;
  }

  public boolean closed() {
    return round.closed();
  }

  /** The shards that the current round has counted. */
  public Shards covered() {
    return round.covered();
  }

  /** The names of the workers that the current round had to replace. */
  public List<String> laggards() {
    return crew.where(attendance::lagged).stream().map(member -> member.node().name()).toList();
  }

  /** Whether a contribution would count, which is worth knowing before its sums are fetched. */
  public boolean awaits(Contributed contribution) {
    return grantOf(contribution) != null;
  }

  /** Returns whether the contribution counts. It does so whole or not at all. */
  public boolean accept(Contributed contribution, long now) {
    Member member = memberOf(contribution);
    if (member != null) {
      member.holds(contribution.held());
    }
    Grant grant = grantOf(contribution);
    if (grant == null) {
      return false;
    }
    noteFarBehind(now);
    learnFrom(grant, contribution, now);
    revoke(round.count(grant));
    if (round.closed()) {
      attendance.settle(round.number(), crew);
    }
    grantsOf(grant.member()).forEach(queued -> queued.startsAt(now));
    return true;
  }

  public void accept(Holding holding) {
    Member member = memberOf(holding);
    if (member != null) {
      member.holds(holding.held());
      backups.answered(member);
    }
  }

  /** A worker may lack the file or the memory, so one refusal only sends its work to the others. */
  public void accept(Refused refused) {
    Member member = memberOf(refused);
    if (member != null) {
      refusal = refused.failure();
      crew.dismiss(member);
      withdrawFromDeparted();
    }
  }

  /** Why the job cannot go on, if it cannot. */
  public Optional<Failure> failure() {
    return Optional.ofNullable(crew.refuses() ? refusal : null);
  }

  public Actions advance(long now) {
    long wakeAt = now + RESEND_NANOS;
    if (!round.closed()) {
      coverForLaggards(now);
      for (Grant grant : round.outstanding()) {
        if (dueAt(grant) > now) {
          wakeAt = Math.min(wakeAt, dueAt(grant));
        } else if (now - grant.sentAt() >= RESEND_NANOS) {
          grant.sentAgain(now);
          grant.member().briefed(false);
          send(grant);
        }
      }
    }
    var actions = new Actions(List.copyOf(outbox), wakeAt);
    outbox.clear();
    return actions;
  }

  /** Grants whatever the round would still lack if every punctual member delivered. */
  private void coverForLaggards(long now) {
    Set<Member> late = backedUp ? lateMembers(now) : Set.of();
    List<Member> standIns = crew.standIns(member -> !late.contains(member), attendance::lagged);
    while (!standIns.isEmpty()) {
      Quorum missing =
          round.missingAfter(
              round.outstanding().stream().filter(grant -> !late.contains(grant.member())));
      Shards ungranted = round.missingAfter(round.outstanding().stream()).among();
      // The survey has better things to do than repeat a slow worker's batch, until all are out.
      boolean repeats = question != null || ungranted.isEmpty();
      Map<Member, Shards> deal =
          question != null
              ? Dealer.deal(missing, standIns, sizes)
              : survey.next(
                  repeats ? missing.among() : ungranted,
                  standIns,
                  crew.threads(),
                  round.outstanding());
      if (deal.isEmpty()) {
        return;
      }
      if (repeats) {
        late.forEach(attendance::replaced);
        late.stream().flatMap(this::grantsOf).forEach(Grant::replace);
      }
      deal.forEach((member, shards) -> grant(member, shards, false, now));
    }
  }

  /**
   * A member is late once its oldest grant is overdue; a suspect or slow one, once the rest are
   * done.
   */
  private Set<Member> lateMembers(long now) {
    boolean onlySuspectsLeft =
        attendance.anyReliableArrived()
            && round.outstanding().stream().allMatch(grant -> grant.member().dispensable());
    Set<Member> seen = new HashSet<>();
    Set<Member> late = new LinkedHashSet<>();
    for (Grant grant : round.outstanding()) {
      boolean oldest = seen.add(grant.member());
      if (grant.replaced()
          || (oldest && dueAt(grant) <= now)
          || (onlySuspectsLeft && grant.opening())) {
        late.add(grant.member());
      }
    }
    return late;
  }

  private void learnFrom(Grant grant, Contributed contribution, long now) {
    Member member = grant.member();
    member.briefed(true);
    if (!grant.replaced() || now < dueAt(grant)) {
      attendance.arrivedInTime(member);
    }
    if (grant.toLoad() > 0) {
      patience.loaded(grant, contribution.busyNanos());
    }
    if (question == null) {
      sizes.record(grant.shards(), contribution.rows());
      patience.surveyed(now - grant.startedAt() - contribution.busyNanos());
    } else if (grant.opening()) {
      patience.arrived(grant, contribution.busyNanos(), now);
    }
    if (question == null || (grant.opening() && grant.toLoad() == 0)) {
      attendance.worked(member, grant.shards().count(), contribution.busyNanos());
    }
  }

  /** A busy processor makes a healthy worker a little late, but seldom twice as late. */
  private void noteFarBehind(long now) {
    round.outstanding().stream()
        .filter(grant -> grant.replaced() && now - dueAt(grant) > dueAt(grant) - grant.startedAt())
        .forEach(grant -> attendance.farBehind(grant.member()));
  }

  private long dueAt(Grant grant) {
    return patience.dueAt(grant, backups.loading(grant.member()));
  }

  private Stream<Grant> grantsOf(Member member) {
    return round.outstanding().stream().filter(grant -> grant.member().equals(member));
  }

  private @Nullable Member memberOf(RoundEvent event) {
    return event.attempt().equals(attempt) ? crew.find(event.worker()) : null;
  }

  private @Nullable Grant grantOf(Contributed contribution) {
    Grant grant = round.find(contribution.grant());
    return grant != null
            && grant.member().equals(memberOf(contribution))
            && grant.shards().equals(contribution.shards())
        ? grant
        : null;
  }

  private void grant(Member member, Shards shards, boolean opening, long now) {
    var grant = new Grant(++lastGrant, member, shards, opening, now);
    member.enlist();
    round.add(grant);
    send(grant);
  }

  private void send(Grant grant) {
    Member member = grant.member();
    dispatch(
        member,
        new Granted(
            attempt,
            member.node().id(),
            aggregator,
            grant.id(),
            round.number(),
            grant.shards(),
            member.briefed() ? null : brief,
            question));
  }

  private void withdrawFromDeparted() {
    revoke(round.withdraw(grant -> !grant.member().equals(crew.find(grant.member().node().id()))));
  }

  private void revoke(List<Grant> grants) {
    grants.forEach(
        grant ->
            dispatch(grant.member(), new Revoked(attempt, grant.member().node().id(), grant.id())));
  }

  private void requestBackup(Member member, Shards shards) {
    dispatch(member, new BackupRequested(attempt, member.node().id(), aggregator, shards, brief));
  }

  private void dispatch(Member member, RoundEvent event) {
    outbox.add(new Dispatch(member.node().address(), event));
  }
}
