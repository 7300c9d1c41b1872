package io.latent.search;

import io.latent.data.Doubles;
import java.util.Arrays;

/** Distances from their definitions. */
final class BruteForce {
    private BruteForce() {}

    static double[] distances(double[] query, double[][] rows, Nearness nearness) {
        return Arrays.stream(rows)
                .mapToDouble(row -> switch (nearness) {
                    case EUCLIDEAN -> Math.sqrt(Doubles.squaredDistance(query, row));
                    case COSINE -> 1 - Doubles.dot(Doubles.normalised(query), Doubles.normalised(row));
                    case INNER_PRODUCT -> -Doubles.dot(query, row);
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
