package io.latent.neural.internal;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.AdamStep;
import io.latent.kernels.Panels;
import io.latent.neural.Optimiser;

/** An {@link Optimiser}'s memory of one matrix, and its rule for changing any part of it. */
final class Updater implements Panels.Rule {
    private static final double BETA_2 = 0.99;

    private final Optimiser optimiser;
    private final float momentum;
    private final float decay;
    private final float[] first;
    private final float[] second;
    private AdamStep step = new AdamStep(0, 0, 0, 0, 0);
    private long steps;

    Updater(int cells, Optimiser optimiser, double momentum, double decay) {
        this.optimiser = optimiser;
        this.momentum = (float) momentum;
        this.decay = (float) decay;
        first = new float[cells];
        second = new float[optimiser == Optimiser.ADAM ? cells : 0];
    }

    /** Starts a step, whose gradients are sums over so many rows. */
    void begin(double rate, int rows) {
        steps++;
        double correction = optimiser == Optimiser.ADAM
                ? Math.sqrt(1 - Math.pow(BETA_2, (double) steps)) / (1 - Math.pow(momentum, (double) steps))
                : 1;
        step = new AdamStep((float) (rate * correction), momentum, (float) BETA_2, 1f / rows, decay);
    }

    @Override
    public void apply(float[] gradient, float[] weights, int at, int place, int length) {
        if (optimiser == Optimiser.ADAM) {
            NEURAL.adam(step, gradient, weights, at, first, second, place, length);
            return;
        }
        VECTORS.addScaled(momentum - 1, first, place, first, place, length);
        VECTORS.addScaled(step.scale(), gradient, 0, first, place, length);
        VECTORS.addScaled(decay, weights, at, first, place, length);
        VECTORS.addScaled(-step.rate(), first, place, weights, at, length);
    }
}
