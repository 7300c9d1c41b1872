package io.latent.hierarchy;

import io.latent.data.Matrix;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.distance.Distance;
import io.latent.distance.Metric;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.KeptRows;
import io.latent.search.NeighborGraph;
import java.util.Arrays;

/**
 * The minimum spanning tree of rows, whose edges in order of length are the merges of single linkage. An edge is never
 * shorter than either end's core distance: that to its k-th nearest row, itself counted. With k = 1 that is 0.
 */
final class SpanningTree {
    // Neighbours that are known beforehand settle most of the first rounds with no search.
    private static final int FEWEST_NEIGHBORS = 12;
    private static final int BLOCK = 2048;

    private SpanningTree() {}

    static Links of(Matrix rows, int k, Geometry geometry, Context context) {
        if (rows.rows() == 1) {
            return new Links(1);
        }
        if (!geometry.isFlat()) {
            Memory.require(16.0 * rows.rows() * rows.columns(), "a tree of " + Words.count(rows.rows(), "row"));
            double[] cores = k == 1
                    ? new double[rows.rows()]
                    : geometry.nearest(rows, new KeptRows(rows), k, context).reaches();
            return prim(rows.toArray(), cores, geometry.distance(), context);
        }
        int known = Math.min(rows.rows() - 1, Math.max(FEWEST_NEIGHBORS, k - 1));
        NeighborGraph graph = NeighborGraph.exact(rows, known, Metric.EUCLIDEAN, context);
        Links links = new Boruvka(rows, graph, k, context).run();
        Distance distance = geometry.distance();
        double[] cores = new double[rows.rows()];
        Arrays.setAll(cores, row -> k == 1 ? 0 : distance.between(rows.row(row), rows.row(graph.neighbor(row, k - 2))));
        Arrays.setAll(links.heights, link -> {
            int first = links.firsts[link];
            int second = links.seconds[link];
            return Math.max(distance.between(rows.row(first), rows.row(second)), Math.max(cores[first], cores[second]));
        });
        return links;
    }

    /** Prim's method (1957), which asks nothing of the distance and measures each pair once. */
    private static Links prim(double[][] rows, double[] cores, Distance distance, Context context) {
        Links links = new Links(rows.length);
        int[] outside = Sampling.all(rows.length);
        int[] anchors = new int[rows.length];
        double[] gaps = new double[rows.length];
        Arrays.fill(gaps, Double.POSITIVE_INFINITY);
        for (int left = rows.length - 1; left > 0; left--) {
            int newest = outside[left];
            Blocks.of(left, BLOCK).forEach(context, (from, to) -> {
                for (int i = from; i < to; i++) {
                    int row = outside[i];
                    double floor = Math.max(cores[row], cores[newest]);
                    double gap = floor < gaps[row] ? Math.max(floor, distance.between(rows[row], rows[newest])) : floor;
                    if (gap < gaps[row]) {
                        gaps[row] = gap;
                        anchors[row] = newest;
                    }
                }
            });
            int best = 0;
            for (int i = 1; i < left; i++) {
                best = gaps[outside[i]] < gaps[outside[best]] ? i : best;
            }
            int next = outside[best];
            outside[best] = outside[left - 1];
            outside[left - 1] = next;
            links.add(anchors[next], next, gaps[next]);
            context.progress("linking", links.count(), rows.length - 1);
        }
        return links;
    }
}
