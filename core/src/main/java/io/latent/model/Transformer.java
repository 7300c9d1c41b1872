package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A model that gives each row new coordinates. */
public interface Transformer {
    Matrix transform(Matrix data, Context context);

    default Matrix transform(Matrix data) {
        return transform(data, Context.defaults());
    }

    default double[] transform(double[] row) {
        return transform(Matrix.of(row)).row(0);
    }
}
