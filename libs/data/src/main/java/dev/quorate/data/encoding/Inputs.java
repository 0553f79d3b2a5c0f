package dev.quorate.data.encoding;

import dev.quorate.data.raw.BytesOut;
import dev.quorate.data.raw.RawRows;
import dev.quorate.learning.rows.Block;

/** Turns raw values into numbered features, before any feature map. */
sealed interface Inputs permits TableInputs, IndexMap {
  int features();

  /** Counts as well the indices that are skipped in the file. */
  long declaredFeatures();

  String name(int feature);

  /** May use the raw rows' arrays for the result. */
  Block encode(RawRows rows);

  void write(BytesOut out);
}
