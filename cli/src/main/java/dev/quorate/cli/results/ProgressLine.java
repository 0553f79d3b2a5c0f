package dev.quorate.cli.results;

import dev.quorate.api.Json;
import dev.quorate.api.status.JobStatus;
import dev.quorate.api.status.Phase;
import dev.quorate.api.status.Progress;
import dev.quorate.cli.terminal.Figures;
import dev.quorate.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Shows what a job is doing: one live line on a screen, and a few plain lines in a log. */
public final class ProgressLine implements Consumer<JobStatus> {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  private final Terminal terminal;
  private final InstantSource clock;
  private String lastStage = "";
  private String lastLine = "";
  private Duration pause = FIRST_PAUSE;
  private Instant due = Instant.MIN;

  public ProgressLine(Terminal terminal, InstantSource clock) {
    this.terminal = terminal;
    this.clock = clock;
  }

  @Override
  public void accept(JobStatus job) {
    if (job.phase().finished()) {
      terminal.eraseLiveLine();
      return;
    }
    String line = job.name() + ": " + describe(job);
    if (line.equals(lastLine)) {
      return;
    }
    String stage = stage(job);
    if (terminal.interactive() && (job.message() == null || line.length() <= Terminal.LIVE_WIDTH)) {
      terminal.showLive(line);
    } else if (!stage.equals(lastStage)) {
      say(line, FIRST_PAUSE);
    } else if (!clock.instant().isBefore(due)) {
      say(line, Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE)));
    }
    lastStage = stage;
    lastLine = line;
  }

  private void say(String line, Duration nextPause) {
    terminal.say(line);
    pause = nextPause;
    due = clock.instant().plus(pause);
  }

  /** What the job is doing, without the figures. A log gets a line whenever this changes. */
  private static String stage(JobStatus job) {
    if (job.message() != null) {
      return job.message();
    }
    return switch (job.phase()) {
      case WAITING, MAPPING, READY -> "starting";
      case RUNNING -> job.progress() == null || job.progress().round() == 0 ? "loading" : "solving";
      case REDUCING -> "saving the model";
      case SUSPENDED, SUCCEEDED, FAILED -> Json.name(job.phase()).toLowerCase(Locale.ROOT);
    };
  }

  /** What a job is doing, waiting for, or failed of. */
  public static String describe(JobStatus job) {
    Progress progress = job.progress();
    if (job.message() != null || job.phase() != Phase.RUNNING || progress == null) {
      return stage(job);
    }
    if (progress.round() == 0) {
      return "loading, " + Figures.percent(progress.loaded());
    }
    var line = new StringBuilder("round " + progress.round());
    if (progress.objective() != null) {
      line.append(", objective ").append(Figures.significant(progress.objective(), 7));
    }
    if (progress.gap() != null) {
      line.append(", gap ").append(Figures.significant(progress.gap(), 2));
    }
    return line
        + ", quorum "
        + Figures.significant(progress.gamma(), 3)
        + " of "
        + progress.workers();
  }
}
