package io.latent.density;

import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.model.OptionType;

/** The shapes that Gaussian components may take. */
public enum Covariance {
    /** Each has its own ellipsoid, turned any way. */
    FULL,
    /** Each has its own variance in each column, and no correlations. */
    DIAGONAL,
    /** Each has one variance for all columns. */
    SPHERICAL,
    /** All share one ellipsoid, turned any way. */
    TIED;

    boolean hasCorrelations() {
        return this == FULL || this == TIED;
    }

    /** Returns how many numbers hold one component's covariance: the whole matrix, or its diagonal. */
    int cells(int columns) {
        return hasCorrelations() ? Math.multiplyExact(columns, columns) : columns;
    }

    /** Returns the free parameters of k components' means and covariances. */
    public long parameters(int k, int columns) {
        long triangle = columns * (columns + 1L) / 2;
        return (long) k * columns
                + switch (this) {
                    case FULL -> k * triangle;
                    case DIAGONAL -> (long) k * columns;
                    case SPHERICAL -> k;
                    case TIED -> triangle;
                };
    }

    /** Throws unless the heap can hold the fit of so many components. */
    void requireMemory(int k, int columns) {
        double cells = hasCorrelations() ? (double) columns * columns : columns;
        Memory.require(
                72 * cells * k,
                Words.count(k, "Gaussian") + " of " + Words.count(columns, "column") + " with " + OptionType.word(this)
                        + " covariance");
    }
}
