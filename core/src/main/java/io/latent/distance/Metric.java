package io.latent.distance;

/**
 * The distances that the option {@code metric} can name. Trees of clusters take all but the inner product. A search takes
 * the Euclidean distance, the cosine and the inner product, and k-means and maps take the first two of those. A method
 * refuses any other by name. {@link Distances} has the formulas.
 */
public enum Metric {
    EUCLIDEAN,
    SQUARED,
    MANHATTAN,
    CHEBYSHEV,
    /** Of the power that is another option. */
    MINKOWSKI,
    /** 1 - cosine, so that only a row's direction counts. */
    COSINE,
    CORRELATION,
    HAMMING,
    JACCARD,
    /** By the covariance of the fitted rows. */
    MAHALANOBIS,
    /** Minus the inner product, so that the largest product comes first. */
    INNER_PRODUCT
}
