package dev.quorate.coordination.rounds;

import dev.quorate.api.events.Shards;

/**
 * What closes a round: contributions that hold {@code rows} rows, or else all of {@code among}.
 *
 * @param raced every worker starts on its whole share and the late results are dropped; otherwise
 *     no more is handed out than the quorum needs
 */
public record Quorum(Shards among, long rows, boolean raced) {
  public static Quorum allOf(Shards shards) {
    return new Quorum(shards, Long.MAX_VALUE, false);
  }
}
