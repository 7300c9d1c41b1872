package io.latent.kmeans;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.Points;
import io.latent.parallel.Context;
import java.util.SplittableRandom;

/**
 * The rows to cluster, with their weights.
 *
 * @param spherical whether the rows have length 1, and the centres must too
 */
record Problem(Points points, double[] weights, boolean spherical) {
    /** Returns a problem for each slice, all in one frame. */
    static Parts<Problem> inParts(SlicedMatrix data, Frame frame, boolean spherical, Context context) {
        return data.slices()
                .map(
                        (slice, local) ->
                                new Problem(Points.of(slice.matrix(), frame, local), slice.weights(), spherical),
                        context);
    }

    int rows() {
        return points.rows();
    }

    int columns() {
        return points.columns();
    }

    Problem sample(int count, SplittableRandom random, Context context) {
        return count >= rows() ? this : select(pickWeighted(count, random), context);
    }

    /** Picks uniformly among the rows that have any weight. */
    private int[] pickWeighted(int count, SplittableRandom random) {
        int[] weighted = new int[rows()];
        int size = 0;
        for (int row = 0; row < weights.length; row++) {
            weighted[size] = row;
            size += weights[row] > 0 ? 1 : 0;
        }
        int[] picks = Sampling.uniformly(size, count, random);
        for (int i = 0; i < picks.length; i++) {
            picks[i] = weighted[picks[i]];
        }
        return picks;
    }

    Problem select(int[] picks, Context context) {
        double[] picked = new double[picks.length];
        for (int i = 0; i < picks.length; i++) {
            picked[i] = weights[picks[i]];
        }
        return new Problem(points.select(picks, context), picked, spherical);
    }

    /** Returns the best centre for rows with this mean. */
    double[] centreFor(double[] mean) {
        return centreFor(mean, spherical);
    }

    static double[] centreFor(double[] mean, boolean spherical) {
        return spherical ? Doubles.normalised(mean) : mean;
    }

    Centres pack(double[][] centres) {
        return new Centres(centres, points.frame());
    }

    /** Returns the weighted sum of squared distances, from the definition. */
    double inertia(double[][] centres, int[] labels, Context context) {
        return Doubles.dot(weights, pack(centres).squaredDistances(points, labels, context));
    }
}
