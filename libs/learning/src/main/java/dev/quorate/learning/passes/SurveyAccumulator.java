package dev.quorate.learning.passes;

import dev.quorate.learning.rows.Block;
import dev.quorate.learning.rows.DenseBlock;
import dev.quorate.learning.rows.SparseBlock;
import java.util.Arrays;

/** Gathers a {@link Survey}. */
final class SurveyAccumulator implements Accumulator {
  private final double[] centre;
  private final double[] sums;

  SurveyAccumulator(Question question) {
    centre = Arrays.copyOf(question.centre(), question.shape().features());
    sums = new double[question.sumsLength()];
  }

  @Override
  public void add(Block block) {
    for (int row = 0; row < block.rows(); row++) {
      if (block instanceof DenseBlock dense) {
        addRow(dense, row);
      } else {
        addRow((SparseBlock) block, row);
      }
    }
  }

  private void addRow(DenseBlock block, int row) {
    for (int feature = 0; feature < block.width(); feature++) {
      addValue(feature, block.values()[row * block.width() + feature]);
    }
  }

  private void addRow(SparseBlock block, int row) {
    int from = block.starts()[row];
    int to = block.starts()[row + 1];
    for (int i = from; i < to; i++) {
      addValue(block.features()[i], block.values()[i]);
    }
    double entries = to - from + 1;
    sums[sums.length - 2]++;
    sums[sums.length - 1] += entries * entries;
  }

  private void addValue(int feature, double value) {
    double centred = value - centre[feature];
    int at = Survey.PER_FEATURE * feature;
    sums[at]++;
    sums[at + 1] += centred;
    sums[at + 2] += centred * centred;
  }

  @Override
  public double[] sums() {
    return sums;
  }
}
