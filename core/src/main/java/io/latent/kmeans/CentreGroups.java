package io.latent.kmeans;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.CentreSearch;
import io.latent.kernels.Panels;
import java.util.Arrays;

/** An order of the centres in which each run of a fixed length, a group, lies close together. */
final class CentreGroups {
    // A bound costs about as much as this many columns of a distance, so narrow rows get few groups.
    private static final int COLUMNS_PER_GROUP = 12;

    private final int[] clusters;
    private final int shift;

    private CentreGroups(int[] clusters, int size) {
        this.clusters = clusters;
        shift = Integer.numberOfTrailingZeros(size);
    }

    static CentreGroups of(Problem problem, double[][] centres) {
        int columns = problem.points().source() instanceof SparseMatrix sparse
                ? sparse.entries() / sparse.rows()
                : problem.columns();
        int most = Math.max(1, columns / COLUMNS_PER_GROUP);
        int size = Panels.WIDTH;
        while (size < CentreSearch.WIDEST_SCAN && (long) size * most < centres.length) {
            size *= 2;
        }
        CentreGroups groups = new CentreGroups(Sampling.all(centres.length), size);
        groups.bisect(centres, 0, groups.count());
        return groups;
    }

    /** Sorts a range of groups along the line between two of its far ends, and then each half. */
    private void bisect(double[][] centres, int fromGroup, int toGroup) {
        if (toGroup - fromGroup < 2) {
            return;
        }
        int[] range = Arrays.copyOfRange(clusters, start(fromGroup), end(toGroup - 1));
        double[] fromOneEnd = distances(centres, range, range[Doubles.argMax(distances(centres, range, range[0]))]);
        double[] along = distances(centres, range, range[Doubles.argMax(fromOneEnd)]);
        Doubles.addScaled(-1, fromOneEnd, along);
        int[] order = Doubles.order(along);
        for (int rank = 0; rank < order.length; rank++) {
            clusters[start(fromGroup) + rank] = range[order[rank]];
        }
        bisect(centres, fromGroup, (fromGroup + toGroup) / 2);
        bisect(centres, (fromGroup + toGroup) / 2, toGroup);
    }

    private static double[] distances(double[][] centres, int[] range, int from) {
        double[] distances = new double[range.length];
        Arrays.setAll(distances, i -> Doubles.squaredDistance(centres[range[i]], centres[from]));
        return distances;
    }

    int count() {
        return of(clusters.length - 1) + 1;
    }

    /** Returns the group of the centre in a place. */
    int of(int place) {
        return place >> shift;
    }

    int start(int group) {
        return group << shift;
    }

    int end(int group) {
        return Math.min(clusters.length, start(group + 1));
    }

    /** Returns the number of the cluster whose centre is in a place. */
    int cluster(int place) {
        return clusters[place];
    }

    double[][] arrange(double[][] centres) {
        double[][] arranged = new double[centres.length][];
        Arrays.setAll(arranged, place -> centres[clusters[place]]);
        return arranged;
    }
}
