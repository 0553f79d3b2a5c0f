package dev.quorate.scheduler.database;

import dev.quorate.api.status.LogLine;
import dev.quorate.coordination.jobs.Action;
import dev.quorate.coordination.jobs.SavedJob;
import dev.quorate.coordination.nodes.SavedNode;
import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.persistence.criteria.CriteriaQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** What the scheduler has committed. */
@Singleton
public final class Database {
  /** A server that is frozen or cut off must fail a commit, not hold it for ever. */
  private static final int NETWORK_TIMEOUT_MILLIS = 15_000;

  private final DataSource source;

  Database(DataSource source) {
    this.source = source;
  }

  /** Everything that a scheduler is restored from. */
  public record Saved(List<SavedJob> jobs, List<SavedNode> nodes) {}

  public Saved load() throws SQLException {
    // Else a background thread writes, and may still hold a commit when CHECKPOINT SYNC returns.
    executeOnH2("SET WRITE_DELAY 0");
    return inTransaction(
        () ->
            new Saved(
                all(JobRow.class).map(JobRow::read).toList(),
                all(NodeRow.class).map(NodeRow::read).toList()));
  }

  /** Applies all of the writes or none, and returns once they are on disk. */
  public void commit(List<Action.Write> writes) throws SQLException {
    if (writes.isEmpty()) {
      return;
    }
    inTransaction(
        () -> {
          writes.forEach(Database::apply);
          Panache.flush();
          return writes.size();
        });
    // Unlike PostgreSQL, H2 does not force a commit to the device.
    executeOnH2("CHECKPOINT SYNC");
  }

  public List<LogLine> log(String jobId, int from) {
    return inTransaction(
        () ->
            LogRow.<LogRow>list("jobId = ?1 and number >= ?2 order by number", jobId, from).stream()
                .map(LogRow::read)
                .toList());
  }

  private static void apply(Action.Write write) {
    switch (write) {
      case Action.SaveJob(SavedJob job) -> Panache.getSession().merge(new JobRow(job));
      case Action.SaveNode(SavedNode node) -> Panache.getSession().merge(new NodeRow(node));
      case Action.AppendLog line -> new LogRow(line).persist();
      case Action.DeleteJob(String id) -> {
        JobRow.deleteById(id);
        Panache.flush();
      }
      case Action.DeleteNode(String id) -> {
        NodeRow.deleteById(id);
        Panache.flush();
      }
    }
  }

  // A criteria query, because loading the HQL parser would add to every start.
  private static <T> Stream<T> all(Class<T> entity) {
    CriteriaQuery<T> query = Panache.getSession().getCriteriaBuilder().createQuery(entity);
    return Panache.getSession().createQuery(query.select(query.from(entity))).list().stream();
  }

  private static <T> T inTransaction(Callable<T> work) {
    return QuarkusTransaction.requiringNew()
        .call(
            () -> {
              Panache.getSession()
                  .doWork(
                      connection ->
                          connection.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS));
              return work.call();
            });
  }

  private void executeOnH2(String command) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      if (connection.getMetaData().getDatabaseProductName().equals("H2")) {
        statement.execute(command);
      }
    }
  }
}
