package io.latent.density.internal;

import io.latent.data.Matrix;
import io.latent.data.internal.SlicedMatrix;
import io.latent.parallel.Context;
import java.util.Arrays;

/** The variance that is added to each column of a covariance, so that no Gaussian can shrink on to a point or a plane. */
public final class Ridge {
    /** The usual share of a column's variance. */
    public static final double USUAL = 1e-6;

    private static final int SAMPLE = 256;

    private Ridge() {}

    /**
     * Returns a share of each column's variance, so that the guard follows the data's units. Where outliers, or gaps
     * between far clusters, swell the variance, a spread without them is used. A constant column takes the others' mean.
     */
    public static double[] of(Matrix data, double[] weights, double share) {
        Context context = Context.defaults();
        return of(SlicedMatrix.of(data, weights, context), share, context);
    }

    public static double[] of(SlicedMatrix data, double share, Context context) {
        ColumnSpreads spreads = ColumnSpreads.of(data, SAMPLE, context);
        double fallback = spreads.fallback();
        double[] ridge = new double[data.columns()];
        Arrays.setAll(ridge, column -> {
            double spread = spreads.cautious(column) > 0 ? spreads.cautious(column) : fallback;
            return Math.max(Double.MIN_NORMAL, share * spread * spread);
        });
        return ridge;
    }
}
