package dev.quorate.cli.client;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.quorate.api.status.JobStatus;
import dev.quorate.cli.terminal.CommandFailedException;
import dev.quorate.cli.terminal.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Follows a job to its end, through any restart of the server. */
public final class Watcher {
  /** How long a server that keeps its state may take to come back. */
  public static final Duration RESTART = Duration.ofMinutes(2);

  private static final Duration PAUSE = Duration.ofMillis(200);

  private final SchedulerClient client;
  private final Terminal terminal;
  private final Duration patience;

  public Watcher(SchedulerClient client, Terminal terminal, Duration patience) {
    this.client = client;
    this.terminal = terminal;
    this.patience = patience;
  }

  /** Shows the observer each status, the first and the last too, and returns the last. */
  public JobStatus follow(JobStatus first, Consumer<JobStatus> observer) {
    JobStatus status = first;
    observer.accept(status);
    while (!status.phase().finished()) {
      status = next(status);
      if (!status.submitted().equals(first.submitted())) {
        throw new CommandFailedException(
            first.name() + " was deleted, and another job has taken its name.");
      }
      observer.accept(status);
    }
    return status;
  }

  /** Makes a request that is safe to repeat, waiting for the server if it is away. */
  public <T> T patiently(Function<SchedulerClient, T> request) {
    try {
      return request.apply(client);
    } catch (UnreachableException e) {
      return reconnect(request, e);
    }
  }

  private JobStatus next(JobStatus last) {
    try {
      return client.awaitChange(last);
    } catch (UnreachableException e) {
      // A restarted server may count versions from the last one that it stored.
      return reconnect(restarted -> restarted.job(last.name()), e);
    }
  }

  private <T> T reconnect(Function<SchedulerClient, T> request, UnreachableException loss) {
    if (patience.compareTo(PAUSE) <= 0) {
      throw loss;
    }
    terminal.say(
        "Lost the server. Trying again for up to " + patience.toSeconds() + " s; the job is kept.");
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handle(UnreachableException.class)
            .withMaxAttempts(-1)
            .withDelay(PAUSE)
            .withMaxDuration(patience)
            .build();
    T answer = Failsafe.with(List.of(policy)).get(() -> request.apply(client));
    terminal.say("The server is back.");
    return answer;
  }
}
