package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A transformer whose coordinates lead back to rows, as nearly as they can. */
public interface Invertible extends Transformer, Reconstructor {
    /** Returns the rows that have these coordinates. */
    Matrix inverseTransform(Matrix coordinates, Context context);

    default Matrix inverseTransform(Matrix coordinates) {
        return inverseTransform(coordinates, Context.defaults());
    }

    @Override
    default Matrix reconstruct(Matrix data, Context context) {
        return inverseTransform(transform(data, context), context);
    }
}
