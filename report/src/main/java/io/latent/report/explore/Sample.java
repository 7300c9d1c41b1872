package io.latent.report.explore;

import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.distance.Metric;
import io.latent.parallel.Context;
import io.latent.search.NeighborGraph;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The rows among which groups are sought.
 *
 * @param points the rows as models take them
 * @param smooth the same rows as gaps are judged on, with columns of few values spread between those values
 */
record Sample(int[] tableRows, Matrix points, Matrix smooth) {
    private static final int NEIGHBORS = 12;

    int rows() {
        return points.rows();
    }

    Sample select(int[] rows) {
        return new Sample(
                Arrays.stream(rows).map(row -> tableRows[row]).toArray(), points.select(rows), smooth.select(rows));
    }

    /** Returns a random part of it, or all of it if it has no more rows than that. */
    Sample atMost(int rows, long seed) {
        return select(Sampling.uniformly(rows(), rows, new SplittableRandom(seed)));
    }

    NeighborGraph graph(Context context) {
        return NeighborGraph.exact(smooth, Math.max(1, Math.min(NEIGHBORS, rows() / 6)), Metric.EUCLIDEAN, context);
    }
}
