package io.latent.neural.internal;

import static io.latent.kernels.NeuralKernels.LARGEST_LOGIT;
import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;

/**
 * Each returns a row's loss, and writes its derivatives by the network's outputs. A missing target has neither loss nor
 * derivative, and its output is overwritten.
 */
public final class Losses {
    private Losses() {}

    /** Half the sum of the squared errors. */
    public static double squared(Tile outputs, Tile targets, Tile deltas, int row) {
        int columns = targets.columns();
        float[] delta = deltas.data();
        int at = deltas.start(row);
        System.arraycopy(outputs.data(), outputs.start(row), delta, at, columns);
        VECTORS.addScaled(-1, targets.data(), targets.start(row), delta, at, columns);
        if (Feed.hasGaps(targets, row)) {
            for (int column = 0; column < columns; column++) {
                delta[at + column] = Float.isNaN(targets.get(row, column)) ? 0 : delta[at + column];
            }
        }
        return 0.5 * VECTORS.dot(delta, at, delta, at, columns);
    }

    /** The sum of ln(1 + e^z) - t z, for logits z and targets t from 0 to 1. A missing target becomes 0. */
    public static double crossEntropy(Tile logits, Tile targets, Tile deltas, int row) {
        int columns = targets.columns();
        if (Feed.hasGaps(targets, row)) {
            // A certain 0 that is rightly predicted costs nothing.
            for (int column = 0; column < columns; column++) {
                if (Float.isNaN(targets.get(row, column))) {
                    targets.set(row, column, 0);
                    logits.set(row, column, -LARGEST_LOGIT);
                }
            }
        }
        float[] z = logits.data();
        int from = logits.start(row);
        NEURAL.sigmoid(z, from, deltas.data(), deltas.start(row), columns);
        double loss = NEURAL.softplusSum(z, from, deltas.data(), deltas.start(row), columns)
                - VECTORS.dot(z, from, targets.data(), targets.start(row), columns);
        VECTORS.addScaled(-1, targets.data(), targets.start(row), deltas.data(), deltas.start(row), columns);
        return loss;
    }

    /** Minus the log of a class's probability, under the softmax of the logits. */
    public static double softmax(Tile logits, int label, Tile deltas, int row) {
        int at = deltas.start(row);
        System.arraycopy(logits.data(), logits.start(row), deltas.data(), at, logits.columns());
        double loss = normalise(deltas.data(), at, logits.columns()) - logits.get(row, label);
        deltas.data()[at + label] -= 1;
        return loss;
    }

    /** Turns a run of logits into probabilities, and returns the log of the sum of their exponentials. */
    public static double normalise(float[] cells, int at, int length) {
        float largest = cells[at];
        for (int i = at + 1; i < at + length; i++) {
            largest = cells[i] > largest ? cells[i] : largest;
        }
        float sum = 0;
        for (int i = at; i < at + length; i++) {
            cells[i] = (float) Math.exp(Math.max(-LARGEST_LOGIT, cells[i] - largest));
            sum += cells[i];
        }
        for (int i = at; i < at + length; i++) {
            cells[i] /= sum;
        }
        return largest + Math.log(sum);
    }
}
