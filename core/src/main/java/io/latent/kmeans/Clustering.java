package io.latent.kmeans;

import io.latent.model.FitReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Centres, with each row's nearest and the sums that go with them.
 *
 * @param objective the inertia after each iteration that led here
 */
record Clustering(double[][] centres, int[] labels, ClusterSums sums, List<Double> objective, FitReport.Stop stop) {
    double inertia() {
        return sums.inertia();
    }

    /** Returns this clustering with the iterations of an earlier one before its own. */
    Clustering after(Clustering earlier) {
        List<Double> all = new ArrayList<>(earlier.objective);
        all.addAll(objective);
        return new Clustering(centres, labels, sums, all, stop);
    }

    /** Returns the clustering without the centres that no row is nearest to. Its sums keep the old numbers. */
    Clustering withoutEmptyClusters() {
        boolean[] used = new boolean[centres.length];
        for (int label : labels) {
            used[label] = true;
        }
        List<double[]> kept = new ArrayList<>();
        int[] numbers = new int[centres.length];
        for (int cluster = 0; cluster < centres.length; cluster++) {
            numbers[cluster] = kept.size();
            if (used[cluster]) {
                kept.add(centres[cluster]);
            }
        }
        if (kept.size() == centres.length) {
            return this;
        }
        int[] renumbered = Arrays.stream(labels).map(label -> numbers[label]).toArray();
        return new Clustering(kept.toArray(new double[0][]), renumbered, sums, objective, stop);
    }

    /** Returns the rows of each cluster, in rising order. */
    int[][] members() {
        int[] sizes = new int[centres.length];
        for (int label : labels) {
            sizes[label]++;
        }
        int[][] members = new int[centres.length][];
        Arrays.setAll(members, cluster -> new int[sizes[cluster]]);
        for (int row = labels.length - 1; row >= 0; row--) {
            members[labels[row]][--sizes[labels[row]]] = row;
        }
        return members;
    }
}
