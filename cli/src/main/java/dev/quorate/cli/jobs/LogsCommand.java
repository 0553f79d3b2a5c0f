package dev.quorate.cli.jobs;

import dev.quorate.api.Json;
import dev.quorate.api.status.LogLine;
import dev.quorate.cli.client.SchedulerClient;
import dev.quorate.cli.client.Watcher;
import dev.quorate.cli.terminal.Figures;
import dev.quorate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code quorate logs}. */
@Command(description = "Show what has happened to a job.", footer = "  quorate logs churn --follow")
public final class LogsCommand extends ClientCommand {
  @Mixin private JobName name;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on until the job ends. With --json, each line is one object.")
  private boolean follow;

  @Mixin private JsonOption json;

  private int shown;

  @Override
  void use(SchedulerClient client, Terminal terminal) {
    if (follow) {
      var watcher = new Watcher(client, terminal, Watcher.RESTART);
      watcher.follow(
          client.job(name.value()),
          job -> print(watcher.patiently(server -> server.log(job.name(), shown)), terminal));
    } else if (json.chosen()) {
      terminal.printJson(client.log(name.value(), 0));
    } else {
      print(client.log(name.value(), 0), terminal);
    }
  }

  private void print(List<LogLine> lines, Terminal terminal) {
    for (LogLine line : lines) {
      terminal.print(
          json.chosen()
              ? Json.mapper().valueToTree(line).toString()
              : Figures.moment(line.time()) + "  " + line.text());
    }
    terminal.flush();
    shown += lines.size();
  }
}
