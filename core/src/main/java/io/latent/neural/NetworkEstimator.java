package io.latent.neural;

import io.latent.model.MatrixEstimator;
import io.latent.model.MatrixModel;
import io.latent.model.Options;
import io.latent.neural.internal.Training;

/** An estimator that learns from mini-batches of a matrix's rows. */
public abstract class NetworkEstimator<M extends MatrixModel, E extends NetworkEstimator<M, E>>
        extends MatrixEstimator<M, E> {

    protected NetworkEstimator(Options options) {
        super(options);
    }

    /** Runs exactly this many passes over the rows, with a learning rate that falls to 0 in the second half. */
    public final E epochs(int epochs) {
        return with(Training.EPOCHS, epochs);
    }

    public final E batchSize(int rows) {
        return with(Training.BATCH_SIZE, rows);
    }

    public final E learningRate(double rate) {
        return with(Training.LEARNING_RATE, rate);
    }

    public final E optimiser(Optimiser optimiser) {
        return with(Training.OPTIMISER, optimiser);
    }

    /** Adds half this much of each squared weight to a row's loss. Biases are free. */
    public final E weightDecay(double decay) {
        return with(Training.WEIGHT_DECAY, decay);
    }

    public final E units(Units units) {
        return with(Training.UNITS, units);
    }
}
