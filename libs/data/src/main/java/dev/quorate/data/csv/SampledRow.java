package dev.quorate.data.csv;

import java.util.Collections;
import java.util.List;

/** A row as text, and the bytes of the file that it takes. */
record SampledRow(long start, long end, List<String> cells) {
  int width() {
    return cells.size();
  }

  int filled() {
    return width() - Collections.frequency(cells, "");
  }
}
