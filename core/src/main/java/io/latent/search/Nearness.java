package io.latent.search;

/** What "near" means to a search. */
public enum Nearness {
    EUCLIDEAN,
    /** The distance is 1 - cosine. A row of zeros is at distance 1 from every row. */
    COSINE,
    /** The distance is minus the inner product, so that the largest product comes first. */
    INNER_PRODUCT
}
