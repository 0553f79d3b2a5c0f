package dev.quorate.cli.serving;

import dev.quorate.api.jobs.JobRules;
import dev.quorate.cli.hosting.Environment;
import dev.quorate.cli.hosting.Services;
import dev.quorate.cli.hosting.Subcommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code quorate worker}. */
@Command(
    description = "Add a worker process to the server in $QUORATE_HOME.",
    footer = "  quorate worker --threads 2 --pool spot")
public final class WorkerCommand extends Subcommand {
  private static final int MOST_THREADS = 4096;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  private @Nullable Integer threads;

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      description = "The pool to join. Default: default.")
  private String pool = "default";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The worker's name in lists and results.")
  private @Nullable String name;

  @Override
  public void run(Environment environment) throws InterruptedException {
    JobRules.between("--threads", threads, 1, MOST_THREADS);
    JobRules.checkName("--pool", pool);
    if (name != null) {
      JobRules.checkName("--name", name);
    }
    try (Services.Running worker =
        environment
            .services()
            .get()
            .joinAsWorker(environment.home(), threads, pool, name, verbose())) {
      environment
          .terminal()
          .say(
              "Working for "
                  + worker.endpoint().url()
                  + " in pool \""
                  + pool
                  + "\". Ctrl-C stops it.");
      worker.await();
    }
  }
}
