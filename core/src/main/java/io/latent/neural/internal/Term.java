package io.latent.neural.internal;

import io.latent.kernels.Tile;
import org.jspecify.annotations.Nullable;

/**
 * A part of a gradient: the sum, over a batch's rows, of the outer product of the left row and the right row.
 *
 * @param left null for a bias, whose gradient is the sum of the right rows
 */
public record Term(Weights weights, @Nullable Tile left, Tile right) {
    public static Term ofBias(Weights bias, Tile deltas) {
        return new Term(bias, null, deltas);
    }
}
