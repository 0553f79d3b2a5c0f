package dev.quorate.api;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private static final int MOST_EDITS = 2;

  private Spelling() {}

  /** Asks after the closest name, if it differs only in case and by a slip or two. */
  public static Optional<String> suggestion(String typed, Collection<String> names) {
    // Two edits would turn any very short word into any other.
    var distance = new LevenshteinDistance(Math.min(MOST_EDITS, typed.length() / 2));
    Function<String, Integer> edits =
        name -> distance.apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    return names.stream()
        .filter(name -> edits.apply(name) >= 0)
        .min(Comparator.comparing(edits))
        .map(name -> "Did you mean \"" + name + "\"?");
  }
}
