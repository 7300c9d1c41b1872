package io.latent.neural.internal;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import io.latent.neural.Activation;

/** Each {@link Activation} and its slope, on one row of a tile. */
final class Activations {
    private static final float LEAK = 0.2f;

    private Activations() {}

    static void apply(Activation activation, Tile sums, int row) {
        float[] cells = sums.data();
        int at = sums.start(row);
        switch (activation) {
            case RELU -> NEURAL.gate(cells, at, 0, cells, at, sums.columns());
            case LEAKY_RELU -> NEURAL.gate(cells, at, LEAK, cells, at, sums.columns());
            case SIGMOID -> NEURAL.sigmoid(cells, at, cells, at, sums.columns());
            case TANH -> tanh(cells, at, sums.columns());
            case LINEAR -> {}
        }
    }

    private static void tanh(float[] cells, int at, int length) {
        VECTORS.addScaled(1, cells, at, cells, at, length);
        NEURAL.sigmoid(cells, at, cells, at, length);
        for (int i = at; i < at + length; i++) {
            cells[i] = 2 * cells[i] - 1;
        }
    }

    /** Multiplies the deltas by the slope, which the outputs are enough to tell. The tiles have one layout. */
    static void applySlope(Activation activation, Tile outputs, Tile deltas, int row) {
        float[] y = outputs.data();
        float[] delta = deltas.data();
        int at = outputs.start(row);
        switch (activation) {
            case RELU -> NEURAL.gate(y, at, 0, delta, at, outputs.columns());
            case LEAKY_RELU -> NEURAL.gate(y, at, LEAK, delta, at, outputs.columns());
            case SIGMOID -> {
                for (int i = at; i < at + outputs.columns(); i++) {
                    delta[i] *= y[i] * (1 - y[i]);
                }
            }
            case TANH -> {
                for (int i = at; i < at + outputs.columns(); i++) {
                    delta[i] *= 1 - y[i] * y[i];
                }
            }
            case LINEAR -> {}
        }
    }
}
