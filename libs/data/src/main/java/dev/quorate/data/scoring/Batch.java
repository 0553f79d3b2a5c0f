package dev.quorate.data.scoring;

import dev.quorate.learning.rows.Block;
import java.util.List;

/**
 * Consecutive rows of a file, encoded.
 *
 * @param kept for each row the cells of the columns that were asked for; empty if none were
 */
public record Batch(Block block, List<String[]> kept) {}
