package io.latent.density;

import io.latent.data.Matrix;
import io.latent.model.Em;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;

/** Gaussians with the weights that mix them, which sum to 1. */
record Mixture(double[] weights, Gaussians gaussians) implements Serializable {
    /** Takes a block's responsibilities, row after row, and the log-density of each of its rows. */
    @FunctionalInterface
    interface BlockConsumer {
        void accept(int from, int to, double[] responsibilities, double[] logDensities);
    }

    int k() {
        return weights.length;
    }

    /** Returns blocks small enough that a few thousand rows can be shared among threads. */
    static Blocks blocks(int rows) {
        return Blocks.of(rows, rows < 8 * Matrix.ALIGNMENT ? Matrix.ALIGNMENT / 2 : Matrix.ALIGNMENT);
    }

    /** Applies Bayes' rule to a range of rows. */
    void explain(Matrix data, int from, int to, BlockConsumer consumer) {
        int k = k();
        double[] logWeights = new double[k];
        Arrays.setAll(logWeights, c -> Math.log(weights[c]));
        double[] joint = new double[(to - from) * k];
        double[] logDensities = new double[to - from];
        gaussians.logDensities(data, from, to, joint);
        for (int row = 0; row < to - from; row++) {
            logDensities[row] = weigh(joint, row * k, logWeights);
        }
        consumer.accept(from, to, joint, logDensities);
    }

    private static double weigh(double[] joint, int at, double[] logWeights) {
        for (int c = 0; c < logWeights.length; c++) {
            joint[at + c] += logWeights[c];
        }
        return Em.normalise(joint, at, logWeights.length);
    }

    long parameters() {
        return k() - 1 + gaussians.shape().parameters(k(), gaussians.columns());
    }
}
