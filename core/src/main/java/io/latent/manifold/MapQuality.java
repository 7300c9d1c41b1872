package io.latent.manifold;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.DistanceTiles;
import io.latent.distance.internal.Points;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.SplittableRandom;

/**
 * How well any map keeps the neighbours of the rows that it was drawn from. Both figures are 1 for a perfect map. They
 * are means over every row up to {@link #EXACT_ROWS}, and past that over so many, each measured against all.
 *
 * @param trustworthiness 1 less a penalty for each of a row's k neighbours in the map, by how far its rank in the data
 *     is past k (Venna and Kaski, 2001). A random map has about 0.5
 * @param neighborRecall the share of a row's k neighbours in the map that are among its k nearest in the data
 */
public record MapQuality(double trustworthiness, double neighborRecall) {
    public static final int EXACT_ROWS = 5000;

    private static final int ANCHORS_PER_BLOCK = 64;
    // Distances from float32 products are this near the truth. A row must be nearer by more, to count as nearer.
    private static final double TIE = 1e-5;

    /** Judges a map that has a row for each row of the data. Rows at equal distances share the best of their ranks. */
    public static MapQuality of(Matrix data, Matrix map, int k, Metric metric, long seed, Context context) {
        int rows = data.rows();
        if (map.rows() != rows) {
            throw InvalidInputException.of("the data has %s, and the map has %d", Words.count(rows, "row"), map.rows());
        }
        if (k < 1 || 2L * k >= rows) {
            throw InvalidInputException.of(
                    "neighbors must be 1 or more, and under half of the %s, not %d", Words.count(rows, "row"), k);
        }
        data.requireFinite(context);
        Points points = Points.of(Atlas.prepare(metric, data, context), context);
        int[] anchors = Sampling.uniformly(rows, EXACT_ROWS, new SplittableRandom(seed));
        NeighborGraph shown = NeighborGraph.between(map.select(anchors), map, k + 1, Metric.EUCLIDEAN, 0, context);
        int[][] ranks = new int[anchors.length][];
        Blocks.of(anchors.length, ANCHORS_PER_BLOCK)
                .forEach(context, (from, to) -> rank(points, anchors, from, to, shown, ranks));
        IntSummaryStatistics excess = Arrays.stream(ranks)
                .flatMapToInt(Arrays::stream)
                .map(rank -> rank - k)
                .filter(past -> past > 0)
                .summaryStatistics();
        double links = (double) anchors.length * k;
        return new MapQuality(
                1 - 2 * (double) excess.getSum() / (links * (2.0 * rows - 3.0 * k - 1)),
                1 - (double) excess.getCount() / links);
    }

    /** Writes the rank in the data, from 1, of each of some anchors' neighbours in the map. */
    private static void rank(Points points, int[] anchors, int from, int to, NeighborGraph shown, int[][] ranks) {
        Centres centres = new Centres(
                points.source().select(Arrays.copyOfRange(anchors, from, to)).toArray(), points.frame());
        int k = shown.k() - 1;
        double[][] limits = new double[to - from][];
        for (int i = from; i < to; i++) {
            int anchor = anchors[i];
            int centre = i - from;
            limits[centre] = Arrays.stream(shown.neighbors(i))
                    .filter(row -> row != anchor)
                    .limit(k)
                    .mapToDouble(row -> (1 - TIE) * centres.squaredDistance(points, row, centre))
                    .sorted()
                    .toArray();
            ranks[i] = new int[k];
            Arrays.fill(ranks[i], 1);
        }
        new DistanceTiles(points, centres).visit(0, points.rows(), (row, squared) -> {
            for (int i = from; i < to; i++) {
                for (int j = k - 1; j >= 0 && squared[i - from] < limits[i - from][j] && row != anchors[i]; j--) {
                    ranks[i][j]++;
                }
            }
        });
    }
}
