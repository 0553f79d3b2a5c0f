package dev.quorate.cli.jobs;

import dev.quorate.api.status.NodeStatus;
import dev.quorate.cli.client.SchedulerClient;
import dev.quorate.cli.terminal.Figures;
import dev.quorate.cli.terminal.Table;
import dev.quorate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code quorate nodes}. */
@Command(description = "List the server's workers.", footer = "  quorate nodes --json")
public final class NodesCommand extends ClientCommand {
  @Mixin private JsonOption json;

  @Override
  void use(SchedulerClient client, Terminal terminal) {
    List<NodeStatus> nodes = client.nodes();
    json.print(
        terminal,
        nodes,
        () -> nodes.isEmpty() ? "No workers. Start one with `quorate worker`." : table(nodes));
  }

  private static String table(List<NodeStatus> nodes) {
    Table table = new Table().row("NAME", "ROLE", "POOL", "THREADS", "MEMORY", "VALUES/S", "JOBS");
    for (NodeStatus node : nodes) {
      table.row(
          node.name(),
          node.role(),
          node.pool(),
          Integer.toString(node.threads()),
          Figures.bytes(node.memoryBytes()),
          node.speed() > 0 ? Figures.significant(node.speed() / 1e6, 3) + "M" : "-",
          node.jobs().isEmpty() ? "-" : String.join(",", node.jobs()));
    }
    return table.render("");
  }
}
