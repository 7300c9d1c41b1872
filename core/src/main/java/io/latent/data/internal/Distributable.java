package io.latent.data.internal;

import io.latent.parallel.Context;

/**
 * An estimator whose fit needs only sums over the parts of its data, and samples of a bounded size.
 *
 * @param <D> its data, in parts
 * @param <M> its model
 */
public interface Distributable<D, M> {
    /** Fits on data that may lie on other machines. It is for the Spark module. */
    M fitParts(D data, Context context);
}
