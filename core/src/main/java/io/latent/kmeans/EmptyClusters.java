package io.latent.kmeans;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.Arrays;

/** Gives a cluster that has lost all its rows a new centre: the farthest row of one of the widest clusters. */
final class EmptyClusters {
    /**
     * Each cluster's farthest row from its centre. Two of these merge.
     *
     * @param distances squared, and 0 for a cluster that has no two distinct rows
     */
    record Farthest(double[] distances, double[][] rows) implements Serializable {
        static Farthest of(Problem problem, double[][] centres, int[] labels, Context context) {
            double[] distances = problem.pack(centres).squaredDistances(problem.points(), labels, context);
            double[] farthest = new double[centres.length];
            int[] farthestRow = new int[centres.length];
            double[] origin = problem.points().frame().origin();
            double[] rounding = new double[centres.length];
            Arrays.setAll(rounding, cluster -> rounding(problem, centres[cluster], origin));
            for (int row = 0; row < labels.length; row++) {
                int cluster = labels[row];
                if (problem.weights()[row] > 0 && distances[row] > Math.max(rounding[cluster], farthest[cluster])) {
                    farthest[cluster] = distances[row];
                    farthestRow[cluster] = row;
                }
            }
            return new Farthest(
                    farthest, problem.points().source().select(farthestRow).toArray());
        }

        void merge(Farthest other) {
            for (int cluster = 0; cluster < distances.length; cluster++) {
                if (other.distances[cluster] > distances[cluster]) {
                    distances[cluster] = other.distances[cluster];
                    rows[cluster] = other.rows[cluster];
                }
            }
        }
    }

    private EmptyClusters() {}

    static boolean exist(ClusterSums sums, int k) {
        for (int cluster = 0; cluster < k; cluster++) {
            if (sums.isEmpty(cluster)) {
                return true;
            }
        }
        return false;
    }

    /** Replaces the centres of empty clusters. Those stay for which no cluster has two distinct rows. */
    static void reseed(double[][] centres, Membership rows, ClusterSums sums, Context context) {
        if (!exist(sums, centres.length)) {
            return;
        }
        Farthest farthest = rows.farthest(centres, context);
        for (int cluster = 0; cluster < centres.length; cluster++) {
            int donor = sums.isEmpty(cluster) ? Doubles.argMax(farthest.distances) : -1;
            if (donor >= 0 && farthest.distances[donor] > 0) {
                centres[cluster] = farthest.rows[donor];
                farthest.distances[donor] = 0;
            }
        }
    }

    /** Returns how far, squared, rounding alone can put identical rows from their centre. */
    private static double rounding(Problem problem, double[] centre, double[] origin) {
        boolean coarse = problem.spherical() || problem.points().source() instanceof SparseMatrix;
        return (coarse ? 1e-13 : 1e-31) * Doubles.dot(centre, centre) + 1e-24 * Doubles.squaredDistance(centre, origin);
    }
}
