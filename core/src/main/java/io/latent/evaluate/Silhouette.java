package io.latent.evaluate;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.DistanceTiles;
import io.latent.distance.internal.Points;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The silhouette (Rousseeuw, 1987). For a row it is (b - a) / max(a, b), where a is its mean Euclidean distance to the
 * rest of its cluster and b to the nearest other cluster; a row alone in its cluster has 0.
 *
 * <p>Time is quadratic in the rows, and memory is linear: distances are summed a tile at a time.
 */
public final class Silhouette {
    /** The most rows for which {@link #estimate} is exact. */
    public static final int EXACT_ROWS = 20_000;

    private static final int ANCHORS_PER_BLOCK = 128;
    // Partial sums are widened to double this often.
    private static final int ROWS_PER_SUM = 4096;

    private final Points points;
    private final List<Labels> labellings;
    private final int[] anchors;
    private final double[][] values;

    private Silhouette(Points points, List<int[]> labellings, int[] anchors) {
        this.points = points;
        this.labellings = labellings.stream()
                .map(labels -> Labels.ofClusters(labels, points.rows()))
                .toList();
        this.anchors = anchors;
        values = new double[labellings.size()][anchors.length];
    }

    /** Returns the mean silhouette of a clustering that has two clusters or more. */
    public static double mean(Matrix data, int[] labels, Context context) {
        return Doubles.sum(ofRows(data, labels, context)) / labels.length;
    }

    /** Returns the mean silhouette in time linear in the rows: past {@link #EXACT_ROWS}, over a sample of them. */
    public static double estimate(Matrix data, int[] labels, long seed, Context context) {
        int[] anchors = Sampling.uniformly(
                data.rows(), data.rows() > EXACT_ROWS ? EXACT_ROWS / 10 : EXACT_ROWS, new SplittableRandom(seed));
        return Doubles.sum(ofAnchors(data, List.of(labels), anchors, context)[0]) / anchors.length;
    }

    /** Returns each row's silhouette. */
    public static double[] ofRows(Matrix data, int[] labels, Context context) {
        return ofAnchors(data, List.of(labels), Sampling.all(data.rows()), context)[0];
    }

    /** Returns the silhouettes of some rows, the anchors, under each of several clusterings, which share the distances. */
    public static double[][] ofAnchors(Matrix data, List<int[]> labellings, int[] anchors, Context context) {
        data.requireFinite(context);
        Silhouette silhouette = new Silhouette(Points.of(data, context), labellings, anchors);
        Blocks.of(anchors.length, ANCHORS_PER_BLOCK).forEach(context, silhouette::measure);
        return silhouette.values;
    }

    private void measure(int from, int to) {
        Centres block = new Centres(
                points.source().select(Arrays.copyOfRange(anchors, from, to)).toArray(), points.frame());
        int width = block.count();
        float[] distances = new float[width];
        // For each clustering, a row of sums for each cluster, and in it a cell for each anchor.
        float[][] partial = new float[labellings.size()][];
        double[][] sums = new double[labellings.size()][];
        Arrays.setAll(partial, i -> new float[labellings.get(i).count() * width]);
        Arrays.setAll(sums, i -> new double[partial[i].length]);
        DistanceTiles tiles = new DistanceTiles(points, block);
        for (int top = 0; top < points.rows(); top += ROWS_PER_SUM) {
            tiles.visit(top, Math.min(points.rows(), top + ROWS_PER_SUM), (row, squared) -> {
                takeRoots(squared, distances);
                for (int i = 0; i < partial.length; i++) {
                    VECTORS.addScaled(
                            1, distances, 0, partial[i], labellings.get(i).codes()[row] * width, width);
                }
            });
            for (int i = 0; i < partial.length; i++) {
                Widening.add(partial[i], 0, sums[i], 0, sums[i].length);
                Arrays.fill(partial[i], 0);
            }
        }
        for (int i = 0; i < sums.length; i++) {
            for (int anchor = from; anchor < to; anchor++) {
                values[i][anchor] =
                        silhouette(labellings.get(i), anchors[anchor], sums[i], anchor - from, block.count());
            }
        }
    }

    private void takeRoots(double[] squared, float[] distances) {
        double scale = points.frame().scale();
        for (int i = 0; i < distances.length; i++) {
            distances[i] = (float) (scale * Math.sqrt(squared[i]));
        }
    }

    private static double silhouette(Labels labels, int row, double[] sums, int place, int stride) {
        int own = labels.codes()[row];
        if (labels.sizes()[own] == 1) {
            return 0;
        }
        double within = sums[own * stride + place] / (labels.sizes()[own] - 1);
        double nearest = Double.POSITIVE_INFINITY;
        for (int other = 0; other < labels.count(); other++) {
            nearest = other == own ? nearest : Math.min(nearest, sums[other * stride + place] / labels.sizes()[other]);
        }
        return nearest == within ? 0 : (nearest - within) / Math.max(nearest, within);
    }
}
