package io.latent.model;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;

/** An estimator that takes a weight for each row. A row of weight 2 counts as two copies, and of weight 0 as none. */
public interface Weighted<M extends MatrixModel> {
    Fitted<M> fitted(Matrix data, double[] weights, Context context);

    default M fit(Matrix data, double[] weights) {
        return fitted(data, weights, Context.defaults()).model();
    }

    /** Throws unless there is a finite weight, 0 or more, for each row, and one of them is above 0. */
    static void requireWeights(double[] weights, int rows) {
        if (weights.length != rows) {
            throw InvalidInputException.of("there are %d weights for %d rows", weights.length, rows);
        }
        for (int row = 0; row < rows; row++) {
            if (!(weights[row] >= 0) || Double.isInfinite(weights[row])) {
                throw InvalidInputException.of("row %d has weight %s: it must be 0 or more", row + 1, weights[row]);
            }
        }
        if (Doubles.sum(weights) == 0) {
            throw new InvalidInputException("every weight is 0");
        }
    }
}
