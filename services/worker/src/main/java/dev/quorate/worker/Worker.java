package dev.quorate.worker;

import dev.quorate.api.BadInputException;
import dev.quorate.api.events.Attempt;
import dev.quorate.api.events.Node;
import dev.quorate.api.events.NodeEvent;
import dev.quorate.api.events.Payload;
import dev.quorate.api.events.RoundEvent;
import dev.quorate.api.events.RoundEvent.BackupRequested;
import dev.quorate.api.events.RoundEvent.Contributed;
import dev.quorate.api.events.RoundEvent.Granted;
import dev.quorate.api.events.RoundEvent.Holding;
import dev.quorate.api.events.RoundEvent.Refused;
import dev.quorate.api.events.RoundEvent.Revoked;
import dev.quorate.api.events.Shards;
import dev.quorate.api.status.Failure;
import dev.quorate.coordination.rounds.Agenda;
import dev.quorate.runtime.bus.Bus;
import dev.quorate.runtime.links.Links;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** Works through its {@link Agenda}, and drops a piece of work as soon as it is off the top. */
final class Worker {
  private static final Logger LOG = Logger.getLogger(Worker.class);

  private final Node node;
  private final LoadedJobs jobs;
  private final Bus bus;
  private final Links links;
  private final WorkerMeters meters;
  private final Team team;
  private final Agenda agenda = new Agenda();

  /** The newest round of each job whose sums are still on offer. */
  private final Map<String, Integer> answeredRounds = new ConcurrentHashMap<>();

  Worker(Node node, LoadedJobs jobs, Bus bus, Links links, WorkerMeters meters) {
    this.node = node;
    this.jobs = jobs;
    this.bus = bus;
    this.links = links;
    this.meters = meters;
    team = new Team(node);
  }

  void start() {
    Thread.ofPlatform().name("worker-" + node.name()).daemon().start(this::work);
  }

  synchronized NodeEvent.Heartbeat heartbeat() {
    return new NodeEvent.Heartbeat(node, meters.speed(), agenda.attempts());
  }

  synchronized void take(RoundEvent order) {
    switch (order) {
      case Granted grant -> agenda.add(grant);
      case BackupRequested request -> agenda.add(request);
      case Revoked revoked -> agenda.revoke(revoked);
      case Contributed _, Holding _, Refused _ -> {}
    }
    notifyAll();
  }

  synchronized void release(Attempt attempt) {
    if (agenda.release(attempt)) {
      answeredRounds.remove(attempt.jobId());
      links.withdraw(scope(attempt));
    }
  }

  private synchronized RoundEvent.Work awaitWork() throws InterruptedException {
    while (agenda.next().isEmpty()) {
      wait();
    }
    return agenda.next().orElseThrow();
  }

  private synchronized boolean wanted(RoundEvent.Work work) {
    return agenda.next().filter(work::equals).isPresent();
  }

  private synchronized void done(RoundEvent.Work work) {
    agenda.done(work);
  }

  /** Frees what was loaded for a job that ended while its work was under way. */
  private synchronized void sweep(Attempt attempt) {
    if (agenda.attempts().stream().noneMatch(known -> known.jobId().equals(attempt.jobId()))) {
      jobs.release(attempt);
      links.withdraw(scope(attempt));
    }
  }

  private void work() {
    try {
      while (true) {
        RoundEvent.Work work = awaitWork();
        if (perform(work)) {
          done(work);
        }
        sweep(work.attempt());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns false if the work was set aside for something more urgent. */
  private boolean perform(RoundEvent.Work work) {
    try {
      return switch (work) {
        case Granted grant -> answer(grant);
        case BackupRequested request -> load(request);
      };
    } catch (IOException failure) {
      LOG.debugf(
          failure,
          "Dropped work for %s, which is asked for again if it is still needed",
          work.attempt());
    } catch (RuntimeException | Error failure) {
      LOG.log(
          failure instanceof BadInputException ? Logger.Level.DEBUG : Logger.Level.ERROR,
          "Cannot work on " + work.attempt(),
          failure);
      bus.send(work.aggregator(), new Refused(work.attempt(), node.id(), Failure.of(failure)));
    }
    return true;
  }

  private boolean answer(Granted grant) throws IOException {
    long startedAt = System.nanoTime();
    LoadedJob job = jobs.briefed(grant.attempt(), grant.brief());
    Shards before = job.held();
    Payload question = grant.question();
    Tally tally =
        question == null
            ? new Tally.Survey(job)
            : new Tally.Sum(job, job.pass(grant.attempt().epoch(), grant.round(), question, links));
    if (!team.visit(grant.shards(), tally::newVisitor, () -> wanted(grant))) {
      if (!job.held().equals(before)) {
        bus.send(grant.aggregator(), new Holding(grant.attempt(), node.id(), job.held()));
      }
      return false;
    }
    if (!Objects.equals(
        answeredRounds.put(grant.attempt().jobId(), grant.round()), grant.round())) {
      links.withdraw(scope(grant.attempt()));
      meters.exchanged(question);
    }
    Payload sums = tally.offer(links, scope(grant.attempt()));
    meters.exchanged(sums);
    long busy = System.nanoTime() - startedAt;
    long waited =
        question == null ? 0 : meters.computed(grant.attempt(), startedAt, busy, tally.values());
    bus.send(
        grant.aggregator(),
        new Contributed(
            grant.attempt(),
            node.id(),
            grant.grant(),
            grant.shards(),
            tally.rows(),
            sums,
            job.held(),
            busy,
            waited));
    return true;
  }

  private boolean load(BackupRequested request) throws IOException {
    LoadedJob job = jobs.briefed(request.attempt(), request.brief());
    boolean finished =
        team.visit(request.shards().minus(job.held()), () -> job::blocks, () -> wanted(request));
    if (finished) {
      bus.send(request.aggregator(), new Holding(request.attempt(), node.id(), job.held()));
    }
    return finished;
  }

  private String scope(Attempt attempt) {
    return node.id() + "/" + attempt.jobId();
  }
}
