package dev.quorate.data.synthetic;

import dev.quorate.api.jobs.DataSpec;
import dev.quorate.api.jobs.ModelSpec;
import dev.quorate.data.raw.RawRows;
import dev.quorate.data.raw.Schema;
import java.util.SplittableRandom;

/** Makes rows whose labels follow a hidden linear model, with noise. Safe for several threads. */
public interface Generator {
  static Generator of(DataSpec.Generate.Kind kind, int features, ModelSpec.Type model, long seed) {
    return switch (kind) {
      case DENSE -> new DenseGenerator(features, model, seed);
      case SPARSE -> new SparseGenerator(features, model, seed);
    };
  }

  Schema schema();

  double entriesPerRow();

  RawRows rows(int count, SplittableRandom random);
}
