package io.latent.model;

import io.latent.data.Matrix;
import io.latent.parallel.Context;

/** A model that draws new rows like those that it was fitted on. */
public interface Sampler {
    Matrix sample(int count, long seed, Context context);

    default Matrix sample(int count, long seed) {
        return sample(count, seed, Context.defaults());
    }
}
