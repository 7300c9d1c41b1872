package io.latent.hierarchy;

/** The {@link io.latent.distance.Distances} that an option can name. */
public enum Metric {
    EUCLIDEAN,
    SQUARED,
    MANHATTAN,
    CHEBYSHEV,
    /** Of the power that is another option. */
    MINKOWSKI,
    COSINE,
    CORRELATION,
    HAMMING,
    JACCARD,
    /** By the covariance of the fitted rows. */
    MAHALANOBIS
}
