package dev.quorate.learning;

import java.util.BitSet;

/**
 * The rows as a solver sees them. Each call is one round: a vector goes out, and the sum of what
 * each row makes of it comes back.
 */
public interface Dataset {
  long rows();

  /** M: the number of workers that share the rows just now. */
  int shares();

  /** Blocks until the round closes. Throws an unchecked exception if the job is stopped. */
  Sums sum(double[] question, Sample sample);

  /** Which rows a round must cover. */
  sealed interface Sample {
    /** Whichever shards arrive first, until they hold this many rows or all of them. */
    record AtLeast(long rows) implements Sample {}

    /** The shards of an earlier round, so that two points can be compared. */
    record Exactly(BitSet shards) implements Sample {}
  }

  /** The sums over the rows of these shards. The caller owns the array. */
  record Sums(double[] values, long rows, BitSet shards) {}
}
