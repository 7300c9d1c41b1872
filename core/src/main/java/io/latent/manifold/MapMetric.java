package io.latent.manifold;

import io.latent.data.Matrix;
import io.latent.distance.UnitRows;
import io.latent.parallel.Context;

/** How a map measures the distance between rows. */
public enum MapMetric {
    EUCLIDEAN,
    /** Rows are scaled to length 1 first, so that only their directions count. */
    COSINE;

    /** Returns rows whose Euclidean distances stand for this metric. */
    Matrix prepare(Matrix data, Context context) {
        return this == COSINE ? UnitRows.of(data, context) : data;
    }
}
