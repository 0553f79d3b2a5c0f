package dev.quorate.aggregator;

import static java.util.Objects.requireNonNull;

import dev.quorate.api.events.Node;
import dev.quorate.api.events.RoundEvent;
import dev.quorate.api.events.RoundEvent.Contributed;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Passes what happens in the rounds on to the job's progress, log, result and metrics. */
final class RoundObserver {
  private final Reporter reporter;
  private final Ledger ledger;
  private final RoundMeters.Series series;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Set<String> reported = new HashSet<>();

  RoundObserver(Reporter reporter, Ledger ledger, RoundMeters.Series series) {
    this.reporter = reporter;
    this.ledger = ledger;
    this.series = series;
  }

  void staffed(List<Node> workers, List<Node> spares) {
    Stream.concat(workers.stream(), spares.stream()).forEach(node -> nodes.put(node.id(), node));
    workers.forEach(node -> ledger.enrol(node.name()));
    workers.forEach(series::late);
  }

  void loaded(double part) {
    reporter.loaded(part);
  }

  void counted(Contributed contribution, long rows) {
    ledger.counted(
        requireNonNull(nodes.get(contribution.worker())).name(), rows, contribution.waitedNanos());
  }

  void late(Contributed contribution) {
    Node node = nodes.get(contribution.worker());
    if (node != null) {
      ledger.late(node.name());
      series.late(node).increment();
    }
  }

  void refused(RoundEvent.Refused refused) {
    Node node = nodes.get(refused.worker());
    if (node != null) {
      reporter.note(
          "Worker " + node.name() + " cannot do its part: " + refused.failure().message());
    }
  }

  void replaced(List<String> laggards) {
    laggards.stream()
        .filter(reported::add)
        .forEach(
            name -> reporter.note("Worker " + name + " lagged, and others took over its shards."));
  }

  void closed(double gamma, int workers, long nanos) {
    reporter.closed(gamma, workers);
    series.closed(gamma, nanos);
  }
}
