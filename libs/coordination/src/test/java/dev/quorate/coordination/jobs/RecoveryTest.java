package dev.quorate.coordination.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.api.events.Attempt;
import dev.quorate.api.events.JobEvent;
import dev.quorate.api.events.Role;
import dev.quorate.api.status.Phase;
import dev.quorate.api.status.Progress;
import dev.quorate.coordination.jobs.Cluster.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
  @Test
  void aLostAggregatorsJobMovesOnAndItsLateWordsAreFenced() {
    Cluster cluster = Cluster.of(1);
    cluster.join(Role.AGGREGATOR, "a2");
    cluster.submit(new Work("job", 100_000, 1), "backoffLimit: 0");
    cluster.pass(6);
    Attempt old = cluster.attempt("job");
    cluster.kill("a1");
    cluster.pass(3.2);
    cluster.join(Role.AGGREGATOR, "a1");
    int before = cluster.sentTo("a1").size();
    cluster.tell(new JobEvent.Checkpointed(old, 99_999, FakeAggregator.checkpoint(99_999)));
    cluster.tell(FakeAggregator.finished(old, 100_000, null));

    assertThat(cluster.assignment("job").aggregator().name()).isEqualTo("a2");
    assertThat(cluster.status("job").progress().round()).isBetween(600, 630);
    assertThat(cluster.store.checkpoints.keySet())
        .singleElement()
        .matches(kept -> kept.round() < 630);
    assertThat(cluster.sentTo("a1").stream().skip(before)).containsOnly(new JobEvent.Released(old));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 2, 2.6, 3, 4, 120})
  void anOutageOfTheBrokerRestartsNothing(double seconds) {
    Cluster cluster = Cluster.of(2);
    cluster.submit(new Work("job", 100_000, 2));
    cluster.pass(6.4);
    Assignment before = cluster.assignment("job");
    cluster.copies = () -> 0;
    cluster.pass(seconds);
    cluster.copies = () -> 1;
    if (seconds >= 2) {
      // One node is slower than the rest to reconnect.
      cluster.kill("w1");
      cluster.pass(4);
      cluster.join(Role.WORKER, "w1");
    }
    cluster.pass(10);

    assertThat(cluster.assignment("job")).isEqualTo(before);
  }

  @Test
  void aRunningAttemptOutlivesThePauseAndTheRestartOfTheScheduler() {
    Cluster cluster = Cluster.of(3);
    cluster.submit(new Work("job", 100_000, 2));
    cluster.pass(6);
    Assignment before = cluster.assignment("job");
    cluster.now = cluster.now.plusSeconds(30);
    cluster.pass(6);
    cluster.restart();
    cluster.pass(10);

    assertThat(cluster.assignment("job")).isEqualTo(before);
    assertThat(cluster.status("job").phase()).isEqualTo(Phase.RUNNING);
  }

  @Test
  void aJobThatItsAggregatorDroppedInSilenceIsTriedAgain() {
    Cluster cluster = Cluster.of(1);
    cluster.submit(new Work("job", 1000, 1));
    cluster.pass(6);
    cluster.deliver(
        cluster.assignment("job").aggregator().address(),
        new JobEvent.Released(cluster.attempt("job")));
    cluster.finish("job");

    assertThat(cluster.status("job").phase()).isEqualTo(Phase.SUCCEEDED);
    assertThat(cluster.store.logs.get("job"))
        .contains(
            "Retry 1 of 2 follows: Aggregator a1 is up, but does not run the job. See its log.",
            "Resumed from round 600 on w1, with aggregator a1.");
  }

  @Test
  void aRoundThatDoesNotEndIsNamedUntilItDoes() {
    Cluster cluster = Cluster.of(1);
    cluster.roundEnds = () -> false;
    cluster.submit(new Work("job", 1000, 1));
    cluster.pass(61);
    assertThat(cluster.status("job").message()).contains("over a minute", "quorate.links.host");
    cluster.roundEnds = () -> true;
    cluster.pass(1);

    assertThat(cluster.status("job").message()).isNull();
  }

  @Test
  void aFetchThatHangsIsMadeAgain() {
    Cluster cluster = Cluster.of(1);
    cluster.fetchEnds = () -> false;
    cluster.submit(new Work("job", 5, 1), "backoffLimit: 0");
    cluster.pass(5);
    assertThat(cluster.status("job").phase()).isEqualTo(Phase.REDUCING);
    assertThat(cluster.store.history).filteredOn(Action.StoreOutput.class::isInstance).hasSize(1);
    cluster.fetchEnds = () -> true;
    cluster.finish("job");

    assertThat(cluster.status("job").phase()).isEqualTo(Phase.SUCCEEDED);
  }

  @Test
  void anOutputThatCannotBeStoredFailsTheJobWithTheCause() {
    Cluster cluster = Cluster.of(1);
    cluster.fetchEnds = () -> false;
    cluster.submit(new Work("job", 5, 1), "backoffLimit: 0");
    cluster.pass(1);
    cluster.apply(cluster.scheduler.storeFailed(cluster.attempt("job"), "No space left on device"));
    cluster.finish("job");

    assertThat(cluster.status("job").message()).endsWith("No space left on device");
  }

  @Test
  void progressIsNotSaved() {
    Cluster cluster = Cluster.of(1);
    cluster.submit(new Work("job", 100, 1));
    Progress progress = new Progress(1, 3, 1, 1, 0.5, 0.1);

    assertThat(
            cluster.scheduler.receive(
                new JobEvent.Progressed(cluster.attempt("job"), 1, progress, false), cluster.now))
        .singleElement()
        .isInstanceOf(Action.Publish.class);
  }

  /** {@link Store} checks fencing, versions, files and exclusive workers after every decision. */
  @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
  void everyJobSucceedsWhateverIsLostRepeatedOrRestarted(@ForAll long seed) {
    Cluster cluster = storm(seed);

    assertThat(cluster.store.jobs.values())
        .isNotEmpty()
        .allMatch(job -> job.outcome().failure() == null);
    assertThat(cluster.store.checkpoints).isEmpty();
  }

  @Test
  void theSameInputsGiveTheSameDecisions() {
    assertThat(storm(7).store.logs).isEqualTo(storm(7).store.logs);
  }

  private static Cluster storm(long seed) {
    Random random = new Random(seed);
    Cluster cluster = Cluster.of(4);
    cluster.copies = () -> random.nextInt(10) == 0 ? 2 * random.nextInt(2) : 1;
    cluster.delay = () -> random.nextInt(random.nextInt(50) == 0 ? 300 : 5);
    cluster.fetchEnds = () -> random.nextInt(30) > 0;
    List<String> victims = new ArrayList<>(List.of("d1", "a1", "w1", "w2", "w3", "w4"));
    List<String> jobs = new ArrayList<>();
    for (int turn = 0; turn < 30; turn++) {
      switch (turn == 0 ? 0 : random.nextInt(5)) {
        case 0, 1 -> {
          jobs.add("j" + turn);
          Work work =
              new Work(
                  jobs.getLast(),
                  1 + random.nextInt(300),
                  1 + random.nextInt(4),
                  random.nextLong(Cluster.WORKER_MEMORY));
          cluster.submit(work, "priority: " + (1 + random.nextInt(10)), "backoffLimit: 0");
        }
        case 2 -> cluster.restart();
        case 3 -> {
          int victim = random.nextInt(victims.size());
          cluster.kill(victims.set(victim, "n" + turn));
          cluster.join(
              victim == 0 ? Role.DECOMPOSER : victim == 1 ? Role.AGGREGATOR : Role.WORKER,
              "n" + turn);
        }
        default ->
            suspendBriefly(cluster, jobs.get(random.nextInt(jobs.size())), random.nextDouble());
      }
      cluster.pass(random.nextDouble());
    }
    jobs.forEach(cluster::finish);
    cluster.pass(4);
    return cluster;
  }

  private static void suspendBriefly(Cluster cluster, String name, double seconds) {
    if (!cluster.status(name).phase().finished()) {
      cluster.apply(cluster.scheduler.suspend(name, cluster.now));
      cluster.pass(seconds);
    }
    if (!cluster.status(name).phase().finished()) {
      cluster.apply(cluster.scheduler.resume(name, cluster.now));
    }
  }
}
