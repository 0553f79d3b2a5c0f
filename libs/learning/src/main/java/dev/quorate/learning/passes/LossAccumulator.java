package dev.quorate.learning.passes;

import dev.quorate.learning.losses.Batch;
import dev.quorate.learning.losses.Loss;
import dev.quorate.learning.rows.Block;
import dev.quorate.learning.rows.DenseBlock;
import org.jspecify.annotations.Nullable;

/** Sums the loss and its derivatives, a tile at a time. */
final class LossAccumulator implements Accumulator {
  private final Question question;
  private final Shape shape;
  private final Loss loss;
  private final Batch batch;
  private final double[] curvatures = new double[Loss.MAX_ROWS];
  private final double[] sums;
  private @Nullable Tile tile;

  LossAccumulator(Question question) {
    this.question = question;
    shape = question.shape();
    loss = Loss.of(question.type());
    batch = new Batch(shape.outputs(), Loss.MAX_ROWS);
    sums = new double[question.sumsLength()];
  }

  @Override
  public void add(Block block) {
    if (tile == null) {
      tile = block instanceof DenseBlock ? new DenseTile(question) : new SparseTile(question);
    }
    for (int from = 0; from < block.rows(); from += tile.capacity()) {
      batch.rows = Math.min(tile.capacity(), block.rows() - from);
      System.arraycopy(block.labels(), from, batch.labels, 0, batch.rows);
      tile.load(block, from, batch.rows);
      addGradient(tile);
      if (question.kind() == Question.Kind.MOMENTS) {
        addMoments(tile);
      } else if (question.kind() == Question.Kind.GRAM) {
        addGram(tile);
      }
    }
  }

  private void addGradient(Tile rows) {
    for (int output = 0; output < shape.outputs(); output++) {
      rows.score(question.point(), shape.start(output), batch.scores[output]);
    }
    double value = loss.evaluate(batch);
    sums[question.lossAt()] +=
        question.kind() == Question.Kind.DUAL ? loss.rebalance(batch, question.balance()) : value;
    for (int output = 0; output < shape.outputs(); output++) {
      rows.addRows(batch.slopes[output], sums, shape.start(output));
      addSlopes(batch.slopes[output], question.slopesAt() + output);
    }
  }

  private void addSlopes(double[] slopes, int at) {
    for (int row = 0; row < batch.rows; row++) {
      sums[at + loss.group(batch.labels[row]) * shape.outputs()] += slopes[row];
    }
  }

  private void addMoments(Tile rows) {
    for (int output = 0; output < shape.outputs(); output++) {
      loss.curvatures(batch, output, output, curvatures);

      rows.addMoments(curvatures, sums, question.curvatureAt() + 2 * shape.start(output));
    }
  }

  private void addGram(Tile rows) {
    for (int first = 0; first < shape.outputs(); first++) {
      for (int second = 0; second <= first; second++) {
        loss.curvatures(batch, first, second, curvatures);
        rows.addProducts(curvatures, sums, question.triangleAt(first, second));
      }
    }
  }

  @Override
  public double[] sums() {
    return sums;
  }
}
