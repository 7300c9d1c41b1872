package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A model that gives each row one number, such as a log-density or an error. Each model says which. */
public interface Scorer {
    double[] score(Matrix data, Context context);

    default double[] score(Matrix data) {
        return score(data, Context.defaults());
    }

    default double score(double[] row) {
        return score(Matrix.of(row))[0];
    }
}
