package io.latent.kmeans;

import static io.latent.kernels.DistanceKernels.DISTANCES;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.Points;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Picks rows as first centres. If there are too few distinct rows, some centres repeat. */
final class Seeds {
    // One panel's worth of candidates costs no more than one candidate.
    private static final int TRIALS = 16;
    private static final int TILE_ROWS = 512;

    private final Points points;
    private final SplittableRandom random;
    private final Context context;
    private final float[] weights;
    // Each row's squared distance to its nearest centre so far, in the frame.
    private final float[] nearest;
    private final double[] tileMasses;
    private final Tile products;

    private Seeds(Problem problem, SplittableRandom random, Context context) {
        this.points = problem.points();
        this.random = random;
        this.context = context;
        double heaviest = Doubles.largestMagnitude(problem.weights());
        weights = new float[points.rows()];
        for (int row = 0; row < weights.length; row++) {
            weights[row] = (float) (problem.weights()[row] / heaviest);
        }
        nearest = new float[points.rows()];
        tileMasses = new double[(points.rows() - 1) / TILE_ROWS + 1];
        products = Tile.zeros(points.rows(), Panels.roundUp(TRIALS));
    }

    /** Picks distinct rows, each with a chance in proportion to its weight (Efraimidis and Spirakis, 2006). */
    static double[][] random(Problem problem, int k, SplittableRandom random) {
        double[] keys = new double[problem.rows()];
        Arrays.setAll(keys, row -> random.nextExponential() / problem.weights()[row]);
        int[] order = Doubles.order(keys);
        double[][] centres = new double[k][];
        Arrays.setAll(centres, i -> problem.points().source().row(order[i % order.length]));
        return centres;
    }

    /**
     * Greedy k-means++ (Arthur and Vassilvitskii, 2007): draws several rows in proportion to their squared distance from
     * the centres so far, and keeps the one that lowers the inertia most.
     */
    static double[][] plusPlus(Problem problem, int k, SplittableRandom random, Context context) {
        Seeds seeds = new Seeds(problem, random, context);
        double[][] centres = new double[k][];
        Arrays.fill(seeds.nearest, 1);
        Arrays.setAll(seeds.tileMasses, seeds::mass);
        Centres candidates = seeds.draw(1);
        Arrays.fill(seeds.nearest, Float.MAX_VALUE);
        for (int i = 0; i < k; i++) {
            centres[i] = seeds.adoptBest(candidates);
            candidates =
                    Doubles.sum(seeds.tileMasses) > 0 ? seeds.draw(TRIALS) : problem.pack(new double[][] {centres[0]});
            context.progress("seeding", i + 1, k);
        }
        return centres;
    }

    private Centres draw(int count) {
        double total = Doubles.sum(tileMasses);
        double[][] rows = new double[count][];
        for (int i = 0; i < count; i++) {
            rows[i] = points.source().row(rowAt(random.nextDouble() * total));
        }
        return new Centres(rows, points.frame());
    }

    /** Returns the row at which the running sum of weight times distance passes the given mass. */
    private int rowAt(double mass) {
        double left = mass;
        int tile = 0;
        while (tile < tileMasses.length - 1 && left >= tileMasses[tile]) {
            left -= tileMasses[tile++];
        }
        int row = tile * TILE_ROWS;
        int last = Math.min(nearest.length, row + TILE_ROWS) - 1;
        for (left -= weights[row] * nearest[row]; left >= 0 && row < last; left -= weights[row] * nearest[row]) {
            row++;
        }
        return row;
    }

    private double[] adoptBest(Centres candidates) {
        Blocks blocks = Blocks.of(points.rows(), TILE_ROWS);
        double[] inertias = blocks.inRunsOf(4 * TILE_ROWS)
                .reduce(
                        context,
                        () -> new double[candidates.count()],
                        (sums, from, to) -> addInertias(candidates, from, to, sums),
                        (sums, other) -> Doubles.addScaled(1, other, sums));
        int best = Doubles.argMax(Doubles.scaled(-1, inertias));
        blocks.forEach(context, (from, to) -> adopt(candidates, best, from, to));
        return candidates.get(best);
    }

    private void addInertias(Centres candidates, int from, int to, double[] sums) {
        Tile tile =
                products.rowRange(from, to).columnRange(0, candidates.panels().columns());
        candidates.panels().multiply(points.tile(from, to), tile);
        float[] totals = new float[tile.columns()];
        DISTANCES.addCappedSums(tile, points.norms(), nearest, weights, from, candidates.norms(), totals);
        Widening.add(totals, 0, sums, 0, sums.length);
    }

    private void adopt(Centres candidates, int best, int from, int to) {
        for (int row = from; row < to; row++) {
            float distance = products.get(row, best) + candidates.norms()[best] + points.norms()[row];
            // A distance within its own error would make a row that is a centre already look worth drawing.
            if (distance < 16 * points.errorOf(row, 0)) {
                distance = (float) (candidates.squaredDistance(points, row, best)
                        * Doubles.square(points.frame().scale()));
            }
            nearest[row] = Math.min(nearest[row], distance);
        }
        tileMasses[from / TILE_ROWS] = mass(from / TILE_ROWS);
    }

    private double mass(int tile) {
        int from = tile * TILE_ROWS;
        return VECTORS.dot(weights, from, nearest, from, Math.min(TILE_ROWS, nearest.length - from));
    }
}
