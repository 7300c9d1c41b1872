package io.latent.kmeans;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import java.util.Arrays;

/** Judges whether clusters are plainly separate things, and not pieces of one. */
final class Separation {
    /** Fewer rows than this are outliers, not a cluster. */
    static final int FEWEST_ROWS = 5;

    // In units of two clusters' summed spreads. Halving a Gaussian gives 1.32, and halving a box 1.73.
    private static final double CLEARLY_APART = 2.1;

    private Separation() {}

    /** Returns whether each cluster has several rows, and lies well apart from its nearest along the line between them. */
    static boolean isClear(Problem problem, Clustering clustering) {
        int[][] members = clustering.members();
        double[][] centres = clustering.centres();
        for (int a = 0; a < centres.length; a++) {
            double[] closeness = new double[centres.length];
            for (int b = 0; b < centres.length; b++) {
                closeness[b] = b == a ? Double.NEGATIVE_INFINITY : -Doubles.squaredDistance(centres[a], centres[b]);
            }
            int b = Doubles.argMax(closeness);
            double spreads =
                    spread(problem, clustering, a, members[a], b) + spread(problem, clustering, b, members[b], a);
            if (members[a].length < FEWEST_ROWS || Math.sqrt(-closeness[b]) < CLEARLY_APART * spreads) {
                return false;
            }
        }
        return true;
    }

    /** Returns a cluster's standard deviation towards another, and at least that along a typical direction. */
    private static double spread(Problem problem, Clustering clustering, int cluster, int[] rows, int other) {
        Tile ends = problem.points()
                .frame()
                .pack(new double[][] {clustering.centres()[other], clustering.centres()[cluster]});
        float[] direction = Arrays.copyOf(ends.data(), ends.columns());
        VECTORS.addScaled(-1, ends.data(), ends.start(1), direction, 0, direction.length);
        float own = VECTORS.dot(ends.data(), ends.start(1), direction, 0, direction.length);
        double squares = 0;
        for (int row : rows) {
            squares += problem.weights()[row] * Doubles.square(problem.points().dot(row, direction) - own);
        }
        double length = VECTORS.dot(direction, 0, direction, 0, direction.length)
                * Doubles.square(problem.points().frame().scale());
        // The floor keeps a cut along a column of few values, where the spread is zero, from looking like a gap.
        double typical = clustering.sums().inertia(cluster) / Math.min(problem.columns(), 8);
        return Math.sqrt(Math.max(squares / length, typical) / clustering.sums().weight(cluster));
    }
}
