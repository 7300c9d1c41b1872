package io.latent.model;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** An estimator that fits on the rows of a matrix, which must not be empty, nor have gaps unless it is {@link GapTolerant}. */
public abstract class MatrixEstimator<M extends MatrixModel, E extends MatrixEstimator<M, E>>
        extends Estimator<Matrix, M, E> {

    protected MatrixEstimator(Options options) {
        super(options);
    }

    @Override
    public final Fitted<M> fitted(Matrix data, Context context) {
        if (this instanceof GapTolerant) {
            requireCells(data);
        } else {
            requireFittable(data, context);
        }
        return train(data, context);
    }

    /** Fits on data that has been checked. */
    protected abstract Fitted<M> train(Matrix data, Context context);

    /** Throws unless the data has a row, a column and only finite cells. */
    protected static void requireFittable(Matrix data, Context context) {
        requireCells(data);
        data.requireFinite(context);
    }

    private static void requireCells(Matrix data) {
        if (data.rows() == 0 || data.columns() == 0) {
            throw new InvalidInputException("the data has no " + (data.rows() == 0 ? "rows" : "columns"));
        }
    }
}
