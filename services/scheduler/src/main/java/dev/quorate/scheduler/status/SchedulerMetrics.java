package dev.quorate.scheduler.status;

import static java.util.Objects.requireNonNull;

import dev.quorate.api.Json;
import dev.quorate.api.jobs.TrainingJob;
import dev.quorate.api.status.JobResult;
import dev.quorate.api.status.JobStatus;
import dev.quorate.api.status.NodeStatus;
import dev.quorate.api.status.Phase;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turnaround, and the numbers of jobs and workers. */
@Singleton
public final class SchedulerMetrics {
  private static final double[] SECONDS = {
    0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000
  };
  private static final double[] RATIOS = {1.1, 1.5, 2, 3, 5, 10, 30, 100, 300, 1000};
  private static final Tags KIND = Tags.of("kind", TrainingJob.KIND);

  private final DistributionSummary turnaround;
  private final DistributionSummary queueWait;
  private final DistributionSummary weightedTurnaround;
  private final Map<Phase, AtomicInteger> jobs = new EnumMap<>(Phase.class);
  private final Map<Phase, Counter> finished = new EnumMap<>(Phase.class);
  private final MultiGauge workers;
  private Map<String, Long> workersByPool = Map.of();

  public SchedulerMetrics(MeterRegistry meters) {
    turnaround = histogram(meters, "quorate.job.turnaround.seconds", SECONDS);
    queueWait = histogram(meters, "quorate.job.queue.wait.seconds", SECONDS);
    weightedTurnaround = histogram(meters, "quorate.job.weighted.turnaround", RATIOS);
    workers = MultiGauge.builder("quorate.workers").register(meters);
    for (Phase phase : Phase.values()) {
      Tags tags = KIND.and("phase", Json.name(phase));
      jobs.put(phase, meters.gauge("quorate.jobs", tags, new AtomicInteger()));
      if (phase.finished()) {
        finished.put(phase, meters.counter("quorate.jobs.finished", tags));
      }
    }
  }

  public void workersAre(List<NodeStatus> live) {
    Map<String, Long> counts =
        live.stream().collect(Collectors.groupingBy(NodeStatus::pool, Collectors.counting()));
    if (!counts.equals(workersByPool)) {
      workersByPool = counts;
      List<MultiGauge.Row<?>> rows = new ArrayList<>();
      counts.forEach((pool, count) -> rows.add(MultiGauge.Row.of(Tags.of("pool", pool), count)));
      workers.register(rows, /* overwrite= */ true);
    }
  }

  void jobChanged(@Nullable JobStatus before, @Nullable JobStatus after) {
    if (before != null) {
      requireNonNull(jobs.get(before.phase())).decrementAndGet();
    }
    if (after != null) {
      requireNonNull(jobs.get(after.phase())).incrementAndGet();
    }
    // A job that is first seen finished was counted by an earlier scheduler.
    if (before != null && before.result() == null && after != null && after.result() != null) {
      count(after.result());
    }
  }

  private void count(JobResult result) {
    requireNonNull(finished.get(result.phase())).increment();
    turnaround.record(result.seconds().turnaround());
    queueWait.record(result.seconds().queued());
    // A job that failed or was cancelled has no run time to weigh its wait by.
    if (result.training() != null) {
      weightedTurnaround.record(result.weightedTurnaround());
    }
  }

  private static DistributionSummary histogram(MeterRegistry meters, String name, double[] bounds) {
    return DistributionSummary.builder(name)
        .tags(KIND)
        .serviceLevelObjectives(bounds)
        .register(meters);
  }
}
