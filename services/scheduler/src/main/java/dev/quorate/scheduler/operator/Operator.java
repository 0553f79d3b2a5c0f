package dev.quorate.scheduler.operator;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.quorate.api.jobs.ResourceKind;
import dev.quorate.api.status.JobStatus;
import dev.quorate.coordination.jobs.Action;
import dev.quorate.coordination.jobs.RefusedException;
import dev.quorate.scheduler.SchedulerSettings;
import dev.quorate.scheduler.decisions.DecisionLoop;
import dev.quorate.scheduler.decisions.JobOwner;
import dev.quorate.scheduler.decisions.UnavailableException;
import dev.quorate.scheduler.status.StatusBoard;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs the job resources of one namespace. A resource owns its job's spec and existence, and its
 * status mirrors the scheduler's. One thread looks at each name that changes on either side, and at
 * all of them once a second, which is also what tries a failed step again.
 */
@Singleton
final class Operator implements JobOwner {
  private static final Logger LOG = Logger.getLogger(Operator.class);
  private static final long SWEEP_NANOS = Duration.ofSeconds(1).toNanos();
  private static final RetryPolicy<Boolean> UNTIL_IN_EFFECT =
      RetryPolicy.<Boolean>builder()
          .handleResult(false)
          .withDelay(Duration.ofMillis(20))
          .withMaxAttempts(500)
          .build();

  private final DecisionLoop loop;
  private final StatusBoard board;
  private final DataVolume volume;
  private final @Nullable Resources resources;
  private final BlockingQueue<String> changed = new LinkedBlockingQueue<>();

  /** The last failure of each name, so that one which lasts is logged once. */
  private final Map<String, String> failures = new HashMap<>();

  private volatile boolean stopping;

  Operator(SchedulerSettings settings, DecisionLoop loop, StatusBoard board, DataVolume volume) {
    this.loop = loop;
    this.board = board;
    this.volume = volume;
    resources =
        settings
            .kubernetes()
            .namespace()
            .map(name -> new Resources(ResourceKind.TRAINING, name))
            .orElse(null);
  }

  /** After the decision loop has started, and so has put every stored job on the board. */
  void start(@Observes @Priority(ObserverMethod.DEFAULT_PRIORITY + 1) StartupEvent start) {
    if (resources != null) {
      Resources served = resources;
      Thread.ofPlatform().name("operator").daemon().start(() -> run(served));
    }
  }

  void stop(@Observes @Priority(ObserverMethod.DEFAULT_PRIORITY - 1) ShutdownEvent stop) {
    stopping = true;
    if (resources != null) {
      resources.close();
    }
  }

  @Override
  public boolean relay(String name, Request request) {
    Action.Publish job = board.get(name);
    boolean changeable = request == Request.DELETE || !job.status().phase().finished();
    if (resources == null || !JobResource.madeByAny(job) || !changeable) {
      return false;
    }
    try {
      JobResource resource = resources.find(name);
      if (resource == null || !resource.made(job)) {
        throw new KubernetesClientException("The scheduler does not see the resource at present.");
      }
      switch (request) {
        case SUSPEND, RESUME -> resources.suspend(resource, request == Request.SUSPEND);
        case CANCEL -> resources.cancel(resource);
        case DELETE -> resources.delete(resource);
      }
      if (!Failsafe.with(UNTIL_IN_EFFECT).get(() -> inEffect(resource, request))) {
        throw new KubernetesClientException(
            "The resource has changed, but the job has yet to follow.");
      }
      return true;
    } catch (KubernetesClientException failure) {
      throw new UnavailableException(
          "Job \"%s\" is changed through its Kubernetes resource, and that did not go through. Look again, or repeat it. %s"
              .formatted(name, failure.getMessage()),
          failure);
    }
  }

  private boolean inEffect(JobResource resource, Request request) {
    JobStatus job =
        board.find(resource.name()).filter(resource::made).map(Action.Publish::status).orElse(null);
    return job == null
        || switch (request) {
          case SUSPEND, RESUME ->
              job.phase().finished() || job.spec().suspend() == (request == Request.SUSPEND);
          case CANCEL -> job.phase().finished();
          case DELETE -> false;
        };
  }

  private void run(Resources served) {
    // No job may be taken for an orphan until every resource is known.
    served.watch(changed::add);
    board.listen(changed::add);
    var reconciler = new Reconciler(served, loop, board, volume);
    long nextSweep = System.nanoTime();
    try {
      while (!stopping) {
        Set<String> names = new LinkedHashSet<>();
        String first = changed.poll(nextSweep - System.nanoTime(), TimeUnit.NANOSECONDS);
        if (System.nanoTime() - nextSweep >= 0) {
          served.names().forEach(names::add);
          board.all().forEach(job -> names.add(job.status().name()));
          failures.keySet().retainAll(names);
          nextSweep = System.nanoTime() + SWEEP_NANOS;
        }
        Optional.ofNullable(first).ifPresent(names::add);
        changed.drainTo(names);
        names.forEach(name -> reconcile(reconciler, name));
      }
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
  }

  private void reconcile(Reconciler reconciler, String name) {
    try {
      reconciler.reconcile(name);
      failures.remove(name);
    } catch (RuntimeException failure) {
      boolean overtaken =
          failure instanceof RefusedException
              || (failure instanceof KubernetesClientException refusal
                  && Set.of(HttpURLConnection.HTTP_CONFLICT, HttpURLConnection.HTTP_NOT_FOUND)
                      .contains(refusal.getCode()));
      if (!overtaken
          && !stopping
          && !failure.toString().equals(failures.put(name, failure.toString()))) {
        LOG.warnf(failure, "Job %s and its resource do not agree yet", name);
      }
    }
  }
}
