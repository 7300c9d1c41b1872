package io.latent.search;

import io.latent.data.internal.Doubles;
import io.latent.distance.Metric;
import java.util.Arrays;

/** Distances from their definitions. */
final class BruteForce {
    private BruteForce() {}

    static double[] distances(double[] query, double[][] rows, Metric metric) {
        return Arrays.stream(rows)
                .mapToDouble(row -> switch (metric) {
                    case EUCLIDEAN -> Math.sqrt(Doubles.squaredDistance(query, row));
                    case COSINE -> 1 - Doubles.dot(Doubles.normalised(query), Doubles.normalised(row));
                    default -> -Doubles.dot(query, row);
                })
                .toArray();
    }

    static int[] nearest(double[] distances, int k) {
        return Arrays.copyOf(Doubles.order(distances), k);
    }

    static double overlap(int[] found, int[] truth) {
        return (double) Arrays.stream(found)
                        .filter(row -> Arrays.stream(truth).anyMatch(other -> other == row))
                        .count()
                / truth.length;
    }
}
