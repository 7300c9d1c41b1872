package io.latent.neural.internal;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.AdamStep;
import io.latent.neural.Optimiser;

/** An {@link Optimiser}'s memory of one matrix, and its rule for changing any part of it. */
final class Updater {
    private static final double BETA_2 = 0.99;

    private final Optimiser optimiser;
    private final float momentum;
    private final float decay;
    private final float[] weights;
    private final float[] first;
    private final float[] second;
    private AdamStep step = new AdamStep(0, 0, 0, 0, 0);
    private long steps;

    Updater(Weights target, Optimiser optimiser, double momentum, double decay) {
        this.optimiser = optimiser;
        this.momentum = (float) momentum;
        this.decay = (float) decay;
        weights = target.cells();
        first = new float[weights.length];
        second = new float[optimiser == Optimiser.ADAM ? weights.length : 0];
    }

    /** Starts a step, whose gradients are sums over so many rows. */
    void begin(double rate, int rows) {
        steps++;
        double correction = optimiser == Optimiser.ADAM
                ? Math.sqrt(1 - Math.pow(BETA_2, (double) steps)) / (1 - Math.pow(momentum, (double) steps))
                : 1;
        step = new AdamStep((float) (rate * correction), momentum, (float) BETA_2, 1f / rows, decay);
    }

    /** Changes a run of the weights, by a gradient that starts at its array's first cell. */
    void apply(float[] gradient, int at, int length) {
        if (optimiser == Optimiser.ADAM) {
            NEURAL.adam(step, gradient, 0, weights, first, second, at, length);
            return;
        }
        VECTORS.addScaled(momentum - 1, first, at, first, at, length);
        VECTORS.addScaled(step.scale(), gradient, 0, first, at, length);
        VECTORS.addScaled(decay, weights, at, first, at, length);
        VECTORS.addScaled(-step.rate(), first, at, weights, at, length);
    }
}
