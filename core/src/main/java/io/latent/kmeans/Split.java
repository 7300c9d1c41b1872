package io.latent.kmeans;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.distance.internal.Points;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * A cut of one cluster in two.
 *
 * @param gain how much the cut lowers the inertia; 0 if the cluster cannot be cut
 */
record Split(double gain, double[] first, double[] second) {
    private static final Split NONE = new Split(0, new double[0], new double[0]);
    private static final int STEPS = 4;
    // In mean squared distances.
    private static final double FAR_OUT = 9;
    // A cut that gains under this share of what is needed will not get there in more steps.
    private static final double HOPELESS = 0.25;

    /** Tries a cut of each cluster whose inertia is above a floor, since no cut gains more than that. */
    static Split[] ofEach(Problem problem, Clustering clustering, double floor, Context context) {
        return ofEach(problem, clustering, floor, true, context);
    }

    /** Tries to cut a far fringe off each cluster. */
    static Split[] fringes(Problem problem, Clustering clustering, Context context) {
        return ofEach(problem, clustering, 0, false, context);
    }

    /** Returns the centres with a cluster's replaced by the first half's, and the second half's at the end. */
    double[][] applyTo(double[][] centres, int cluster) {
        double[][] more = Arrays.copyOf(centres, centres.length + 1);
        more[cluster] = first;
        more[centres.length] = second;
        return more;
    }

    private static Split[] ofEach(
            Problem problem, Clustering clustering, double floor, boolean halve, Context context) {
        int[][] members = clustering.members();
        Split[] splits = new Split[members.length];
        Blocks.of(members.length, 1).forEach(context, (cluster, end) -> {
            boolean worthTrying =
                    members[cluster].length > 1 && clustering.sums().inertia(cluster) > floor;
            splits[cluster] =
                    worthTrying ? of(problem, members[cluster], clustering.sums(), cluster, floor, halve) : NONE;
        });
        return splits;
    }

    /** Tries the plane through the mean that faces the farthest row and, if that row is far out, one halfway to it. */
    private static Split of(Problem problem, int[] rows, ClusterSums sums, int cluster, double floor, boolean halve) {
        Points points = problem.points();
        float[] centre =
                points.frame().pack(new double[][] {sums.mean(cluster)}).data();
        float[] normal = new float[centre.length];
        points.addPacked(farthest(problem, rows, centre), 1, normal, 0);
        VECTORS.addScaled(-1, centre, 0, normal, 0, normal.length);
        Split halves = halve ? refine(problem, rows, sums, cluster, floor, normal, 0) : NONE;
        float reach = VECTORS.dot(normal, 0, normal, 0, normal.length);
        double typical = sums.inertia(cluster)
                / sums.weight(cluster)
                * Doubles.square(points.frame().scale());
        Split fringe =
                reach > FAR_OUT * typical ? refine(problem, rows, sums, cluster, floor, normal, reach / 2) : NONE;
        return fringe.gain > halves.gain ? fringe : halves;
    }

    /** Runs a few steps of 2-means, from the plane where the dot product with a direction exceeds the mean's by a lead. */
    private static Split refine(
            Problem problem, int[] rows, ClusterSums sums, int cluster, double floor, float[] direction, float lead) {
        Points points = problem.points();
        double[] mean = sums.mean(cluster);
        float[] centre = points.frame().pack(new double[][] {mean}).data();
        float[] normal = direction;
        float threshold = VECTORS.dot(centre, 0, normal, 0, normal.length) + lead;
        double total = sums.weight(cluster);
        double share = 0;
        for (int step = 0; step < STEPS; step++) {
            float[] offset = new float[centre.length];
            share = sumBeyond(problem, rows, normal, threshold, total, offset);
            if (share < 1e-12 || share > 1 - 1e-9) {
                return NONE;
            }
            // The far side's mean is centre + offset / share, and the near side's is centre - offset / (1 - share).
            VECTORS.addScaled((float) -share, centre, 0, offset, 0, offset.length);
            normal = offset;
            double squaredOffset = VECTORS.dot(offset, 0, offset, 0, offset.length);
            double gainSoFar = total
                    * squaredOffset
                    / (share * (1 - share))
                    / Doubles.square(points.frame().scale());
            if (gainSoFar < HOPELESS * floor) {
                return NONE;
            }
            double midway = (1 / share - 1 / (1 - share)) / 2 * squaredOffset;
            threshold = (float) (VECTORS.dot(centre, 0, normal, 0, normal.length) + midway);
        }
        double[] offset = new double[mean.length];
        Widening.add(normal, 0, offset, 0, offset.length);
        double unit = 1 / points.frame().scale();
        double[] first = mean.clone();
        Doubles.addScaled(unit / share, offset, first);
        Doubles.addScaled(-unit / (1 - share), offset, mean);
        double gain = total * share * (1 - share) * Doubles.squaredDistance(first, mean);
        return new Split(Math.min(gain, sums.inertia(cluster)), problem.centreFor(first), problem.centreFor(mean));
    }

    private static int farthest(Problem problem, int[] rows, float[] centre) {
        int farthest = rows[0];
        float largest = Float.NEGATIVE_INFINITY;
        for (int row : rows) {
            float distance =
                    problem.points().norms()[row] - 2 * problem.points().dot(row, centre);
            if (distance > largest && problem.weights()[row] > 0) {
                largest = distance;
                farthest = row;
            }
        }
        return farthest;
    }

    /** Sums the rows beyond a plane, each by its share of the total weight, and returns their share. */
    private static double sumBeyond(
            Problem problem, int[] rows, float[] normal, float threshold, double total, float[] sum) {
        double share = 0;
        for (int row : rows) {
            if (problem.points().dot(row, normal) > threshold) {
                double weight = problem.weights()[row] / total;
                share += weight;
                problem.points().addPacked(row, (float) weight, sum, 0);
            }
        }
        return share;
    }
}
