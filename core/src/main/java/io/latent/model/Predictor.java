package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A model that gives each row a label from 0, such as its cluster. */
public interface Predictor {
    int[] predict(Matrix data, Context context);

    default int[] predict(Matrix data) {
        return predict(data, Context.defaults());
    }

    default int predict(double[] row) {
        return predict(Matrix.of(row))[0];
    }
}
