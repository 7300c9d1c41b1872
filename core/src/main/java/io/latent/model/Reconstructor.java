package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A model that rebuilds each row, in the same columns, from what it keeps of it. */
public interface Reconstructor {
    Matrix reconstruct(Matrix data, Context context);

    default Matrix reconstruct(Matrix data) {
        return reconstruct(data, Context.defaults());
    }

    default double[] reconstruct(double[] row) {
        return reconstruct(Matrix.of(row)).row(0);
    }
}
