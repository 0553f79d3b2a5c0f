package dev.quorate.data.text;

import dev.quorate.data.raw.Schema;
import java.util.List;

/**
 * What a look at part of a training file shows.
 *
 * @param rows an estimate
 * @param entriesPerRow an estimate of the values that a row holds once encoded
 * @param notes what the user should know of how the file is read
 */
public record Survey(
    TextFormat format, Schema schema, long rows, double entriesPerRow, List<String> notes) {}
