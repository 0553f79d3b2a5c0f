package dev.quorate.data.raw;

import dev.quorate.learning.rows.Block;
import java.util.List;

/**
 * Rows as they were read, before anything is known of the other rows. A class or a level is stored
 * as its place in this record's own lists.
 *
 * @param block for a table, dense: the numeric columns, NaN where missing, then the categorical
 *     ones. For indexed rows, sparse, with the indices of the file
 * @param levels for each categorical column; the empty string is the missing level
 * @param unlabelled how many rows were left out for want of a label
 * @param kept for each row the cells that were asked for as text; empty if none were
 */
public record RawRows(
    Block block,
    List<String> classes,
    List<List<String>> levels,
    boolean hasMissingNumbers,
    int unlabelled,
    List<String[]> kept) {

  /** Rows that hold numbers only, none of them missing. */
  public static RawRows complete(Block block, List<String> classes) {
    return new RawRows(block, classes, List.of(), false, 0, List.of());
  }
}
