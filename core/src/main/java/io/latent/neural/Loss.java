package io.latent.neural;

/** How a rebuilt cell is compared with the true one. */
public enum Loss {
    /** Cross-entropy for pixels and for columns of 0 and 1, and squared for all else. */
    AUTO,
    /** A Gaussian likelihood, on standardised cells. */
    SQUARED,
    /** A Bernoulli likelihood. Cells outside 0 to 1 are rescaled to that range, and the report says so. */
    CROSS_ENTROPY
}
