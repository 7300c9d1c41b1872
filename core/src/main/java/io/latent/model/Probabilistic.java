package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A model that gives each row a probability for each label. A row of them sums to 1. */
public interface Probabilistic {
    Matrix probabilities(Matrix data, Context context);

    default Matrix probabilities(Matrix data) {
        return probabilities(data, Context.defaults());
    }

    default double[] probabilities(double[] row) {
        return probabilities(Matrix.of(row)).row(0);
    }
}
