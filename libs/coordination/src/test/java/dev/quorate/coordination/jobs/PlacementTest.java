package dev.quorate.coordination.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.api.events.Attempt;
import dev.quorate.api.events.JobEvent;
import dev.quorate.api.events.Node;
import dev.quorate.api.events.NodeEvent;
import dev.quorate.api.events.Role;
import dev.quorate.api.status.Failure;
import dev.quorate.api.status.NodeStatus;
import dev.quorate.api.status.Phase;
import dev.quorate.coordination.jobs.Cluster.Work;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  private static final int LONG = 100_000;

  @Test
  void takesTheFastestWorkersOfItsPoolAndTheRestAsSpares() {
    Cluster cluster = Cluster.of(1);
    cluster.join(Role.WORKER, "slow", "spot", 1);
    cluster.join(Role.WORKER, "new", "spot", 0);
    cluster.join(Role.WORKER, "fast", "spot", 9);
    cluster.submit(new Work("job", LONG, 2), "pools: spot");

    assertThat(cluster.workersOf("job")).containsExactly("fast", "new");
    assertThat(cluster.assignment("job").spares()).extracting(Node::name).containsExactly("slow");
    assertThat(cluster.status("job").phase()).isEqualTo(Phase.RUNNING);
  }

  @Test
  void jobsRunSideBySideOnTheLeastLoadedAggregators() {
    Cluster cluster = Cluster.of(4);
    cluster.join(Role.AGGREGATOR, "a2");
    cluster.submit(new Work("first", LONG, 2));
    cluster.submit(new Work("second", LONG, 2));
    cluster.pass(5);

    assertThat(cluster.workersOf("second")).containsExactly("w3", "w4");
    assertThat(cluster.assignment("second").aggregator().name()).isEqualTo("a2");
    assertThat(cluster.assignment("first").spares()).isEmpty();
    assertThat(cluster.attempt("first").epoch()).isEqualTo(1);
  }

  @Test
  void saysWhatItWaitsFor() {
    Cluster cluster = new Cluster(Policy.DEFAULT);
    cluster.submit(new Work("job", 10, 1), "pools: spot", "workers: 2");
    assertThat(cluster.status("job").message())
        .isEqualTo("Waiting for a task decomposer: none is ready.");
    cluster.join(Role.DECOMPOSER, "d1");
    cluster.join(Role.WORKER, "w1", "spot", 0);
    cluster.join(Role.WORKER, "other");
    assertThat(cluster.status("job").message())
        .isEqualTo("Waiting for workers in pool \"spot\": 1 of 2 are ready.");
    cluster.join(Role.WORKER, "w2", "spot", 0);
    assertThat(cluster.status("job").message())
        .isEqualTo("Waiting for a parameter aggregator: none is ready.");
    cluster.join(Role.AGGREGATOR, "a1");
    assertThat(cluster.status("job").message()).isNull();
  }

  @Test
  void workersComeAndGoWithinOneEpoch() {
    Cluster cluster = Cluster.of(2);
    cluster.submit(new Work("job", LONG, 1), "workers: 2");
    cluster.pass(6);
    cluster.kill("w1");
    cluster.pass(3.2);
    assertThat(cluster.workersOf("job")).containsExactly("w2");
    cluster.join(Role.WORKER, "w1");

    assertThat(cluster.workersOf("job")).containsExactly("w2", "w1");
    assertThat(cluster.assignment("job").revision()).isEqualTo(3);
    assertThat(cluster.attempt("job").epoch()).isEqualTo(1);
    assertThat(cluster.store.logs.get("job")).endsWith("Lost w1.", "Joined by w1.");
  }

  @Test
  void aWorkerThatLeavesIsReplacedAtOnceAndALateHeartbeatDoesNotReviveIt() {
    Cluster cluster = Cluster.of(2);
    cluster.submit(new Work("job", LONG, 1));
    cluster.tell(new NodeEvent.Leaving("w1"));
    assertThat(cluster.workersOf("job")).containsExactly("w2");
    cluster.restart();
    cluster.pass(1);

    assertThat(cluster.scheduler.workers(cluster.now))
        .extracting(NodeStatus::name)
        .containsExactly("w2");
  }

  @Test
  void withNoWorkerLeftItWaitsAndGoesOnFromItsCheckpoint() {
    Cluster cluster = Cluster.of(1);
    cluster.submit(new Work("job", 2000, 1), "backoffLimit: 0");
    cluster.pass(6);
    cluster.kill("w1");
    cluster.pass(60);
    assertThat(cluster.status("job").phase()).isEqualTo(Phase.WAITING);
    assertThat(cluster.status("job").message()).isEqualTo("Waiting for workers: none is ready.");
    cluster.join(Role.WORKER, "w2");
    cluster.finish("job");

    assertThat(cluster.status("job").phase()).isEqualTo(Phase.SUCCEEDED);
    assertThat(cluster.store.logs.get("job"))
        .anyMatch(line -> line.startsWith("Resumed from round 890 on w2"));
  }

  @Test
  void takesMoreWorkersForMemoryAndIsNotRefusedBeforeAllAreHeard() {
    Cluster cluster = Cluster.of(1);
    cluster.submit(new Work("job", LONG, 1, 2_500_000_000L));
    cluster.pass(1);
    assertThat(cluster.status("job").message()).startsWith("Waiting for more workers");
    Stream.of("w2", "w3", "w4").forEach(name -> cluster.join(Role.WORKER, name));

    assertThat(cluster.workersOf("job")).hasSize(3);
  }

  @Test
  void refusesAJobThatIsTooLargeWithTheFigures() {
    Cluster cluster = Cluster.of(2);
    cluster.submit(new Work("job", 10, 1, 2_500_000_000L));
    cluster.finish("job");

    assertThat(cluster.status("job").result().reason())
        .isEqualTo(Failure.Reason.INSUFFICIENT_MEMORY);
    assertThat(cluster.status("job").message())
        .startsWith(
            "The rows need about 2,500 MB of memory, and the workers have 2,000 MB (2 ready).");
  }

  @Test
  void aQueuedJobIsNotRefusedWhileAWorkerRestarts() {
    Cluster cluster = Cluster.of(2);
    cluster.submit(new Work("urgent", 1000, 2), "priority: 9");
    cluster.submit(new Work("job", 10, 1, 1_500_000_000L));
    cluster.kill("w2");
    cluster.pass(20);
    cluster.join(Role.WORKER, "w3");
    cluster.finish("job");

    assertThat(cluster.status("job").phase()).isEqualTo(Phase.SUCCEEDED);
  }

  @ParameterizedTest
  @CsvSource({"300000000, false", "600000000, true"})
  void aPausedJobsRowsStayLoadedWhileThereIsRoom(long bytes, boolean dropped) {
    Cluster cluster = Cluster.of(1);
    cluster.submit(new Work("paused", LONG, 1, 600_000_000));
    cluster.submit(new Work("urgent", LONG, 1, bytes), "priority: 9");
    cluster.pass(0.1);

    assertThat(cluster.workersOf("urgent")).containsExactly("w1");
    assertThat(cluster.sentTo("w1").contains(new JobEvent.Released(new Attempt("paused", 1))))
        .isEqualTo(dropped);
  }
}
