package io.latent.recommend;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import java.util.function.IntToDoubleFunction;

/**
 * What a similarity is expected to be before any rating is seen: a little, for items with alike audiences or users with
 * alike choices. It is a small multiple of the cosine of their traits in {@link Habits}.
 */
final class Kinship {
    /** The correlation that is expected of two with the same traits. */
    private static final float CLOSEST = 0.15f;

    private final Habits habits;
    private final Tile directions;

    /** Takes over a row of features for each possible neighbour. */
    Kinship(Habits habits, Tile features) {
        this.habits = habits;
        directions = features;
        for (int row = 0; row < features.rows(); row++) {
            normalise(features, row);
        }
    }

    /** Leaves out the first trait, which is nearly the same for all. */
    private static void normalise(Tile features, int row) {
        Tile traits = features.rowRange(row, row + 1).columnRange(1, Habits.TRAITS);
        float square = traits.squaredNorm(0);
        float factor = square > 0 ? (float) Math.sqrt((double) CLOSEST / square) : 0;
        for (int trait = 0; trait < traits.columns(); trait++) {
            traits.set(0, trait, factor * traits.get(0, trait));
        }
    }

    /** Returns a row's expected similarity with any other. Only a user can be a row that the fit did not see. */
    IntToDoubleFunction of(History row) {
        Tile own = row.user() >= 0 ? directions.rowRange(row.user(), row.user() + 1) : habits.of(row);
        if (row.user() < 0) {
            normalise(own, 0);
        }
        return other -> VECTORS.dot(
                own.data(), own.start(0) + 1, directions.data(), directions.start(other) + 1, Habits.TRAITS - 1);
    }
}
