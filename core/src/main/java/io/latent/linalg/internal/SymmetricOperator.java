package io.latent.linalg.internal;

import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;

/** A symmetric matrix that is known only by what it does to vectors. One solver calls it, from one thread. */
public interface SymmetricOperator {
    int size();

    /** Sets each row of the images to the matrix times that row of the vectors. */
    void apply(Tile vectors, Tile images);

    /** Returns about how many multiply-adds one vector costs. It sets how often a solver stops to check itself. */
    default double cost() {
        return (double) size() * size();
    }

    /** Returns how many vectors it is best given at once. */
    default int width() {
        return Math.max(16, Panels.WIDTH);
    }

    /** Returns the operator of a symmetric matrix, in float32. */
    static SymmetricOperator of(Matrix symmetric, Context context) {
        return new StoredOperator(
                Frame.around(new double[symmetric.columns()], 1).apply(symmetric, context), context);
    }
}
