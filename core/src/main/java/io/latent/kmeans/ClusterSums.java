package io.latent.kmeans;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.distance.internal.CentreSearch;
import io.latent.distance.internal.Centres;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For each cluster, in double: its rows' count, weight, sum and inertia. Rows are added and removed one by one, and sums
 * merge, so that an iteration pays only for the rows that moved.
 */
final class ClusterSums implements Serializable {
    private final Frame frame;
    private final boolean spherical;
    private final int[] counts;
    private final double[] weights;
    private final double[] inertias;
    // Measured from the frame's origin, and allocated when first needed.
    private final double[] @Nullable [] sums;
    private int changes;

    ClusterSums(Problem problem, int k) {
        this(problem.points().frame(), problem.spherical(), k);
    }

    private ClusterSums(Frame frame, boolean spherical, int k) {
        this.frame = frame;
        this.spherical = spherical;
        counts = new int[k];
        weights = new double[k];
        inertias = new double[k];
        sums = new double[k][];
    }

    /** Sums the rows by their nearest centres. */
    static ClusterSums ofNearest(Problem problem, double[][] centres, Context context) {
        Centres packed = problem.pack(centres);
        return of(problem, packed, packed.nearest(problem.points(), context), context);
    }

    /** Sums the rows by their labels. */
    static ClusterSums of(Problem problem, Centres centres, int[] labels, Context context) {
        return blocks(problem, centres.count())
                .reduce(
                        context,
                        () -> new ClusterSums(problem, centres.count()),
                        (part, from, to) -> {
                            for (int row = from; row < to; row++) {
                                part.add(problem, row, labels[row], 1, centres);
                            }
                        },
                        ClusterSums::merge);
    }

    /** Cuts the rows into runs long enough that their sums cost little beside them. */
    static Blocks blocks(Problem problem, int k) {
        return Blocks.of(problem.rows(), CentreSearch.tileRows(problem.rows())).inRunsOf(Math.max(8 * k, 1024));
    }

    /** Adds a row to a cluster, or with a sign of -1 removes it. */
    void add(Problem problem, int row, int cluster, int sign, Centres centres) {
        double weight = sign * problem.weights()[row];
        if (weight != 0) {
            changes++;
            counts[cluster] += sign;
            weights[cluster] += weight;
            inertias[cluster] += weight * centres.squaredDistance(problem.points(), row, cluster);
            problem.points().addRow(row, weight, sum(cluster, problem.columns()));
        }
    }

    void merge(ClusterSums other) {
        changes += other.changes;
        for (int cluster = 0; cluster < counts.length; cluster++) {
            double[] sum = other.sums[cluster];
            if (sum != null) {
                counts[cluster] += other.counts[cluster];
                weights[cluster] += other.weights[cluster];
                inertias[cluster] += other.inertias[cluster];
                Doubles.addScaled(1, sum, sum(cluster, sum.length));
            }
        }
    }

    /** Returns the same sums under new cluster numbers. */
    ClusterSums renumbered(IntUnaryOperator numbers) {
        ClusterSums result = new ClusterSums(frame, spherical, counts.length);
        result.changes = changes;
        for (int cluster = 0; cluster < counts.length; cluster++) {
            int number = numbers.applyAsInt(cluster);
            result.counts[number] = counts[cluster];
            result.weights[number] = weights[cluster];
            result.inertias[number] = inertias[cluster];
            result.sums[number] = sums[cluster];
        }
        return result;
    }

    private double[] sum(int cluster, int columns) {
        double[] sum = sums[cluster];
        if (sum == null) {
            sum = new double[columns];
            sums[cluster] = sum;
        }
        return sum;
    }

    /** Returns the best centre for each cluster's rows, and measures the inertia from those. An empty one stays. */
    double[][] recentre(double[][] old) {
        double[][] centres = old.clone();
        for (int cluster = 0; cluster < centres.length; cluster++) {
            if (isEmpty(cluster)) {
                sums[cluster] = null;
                weights[cluster] = 0;
                inertias[cluster] = 0;
                continue;
            }
            double[] mean = mean(cluster);
            centres[cluster] = Problem.centreFor(mean, spherical);
            double gain = Doubles.squaredDistance(mean, old[cluster]) - Doubles.squaredDistance(mean, centres[cluster]);
            inertias[cluster] = Math.max(0, inertias[cluster] - weights[cluster] * gain);
        }
        return centres;
    }

    double[] mean(int cluster) {
        double[] mean = frame.origin();
        double[] sum = sum(cluster, mean.length);
        for (int column = 0; column < mean.length; column++) {
            mean[column] += sum[column] / weights[cluster];
        }
        return mean;
    }

    /** Returns whether other sums, which added their rows in the same order, have the same rows in each cluster. */
    boolean holdsTheRowsOf(ClusterSums other) {
        return Arrays.equals(counts, other.counts) && Arrays.deepEquals(sums, other.sums);
    }

    int count(int cluster) {
        return counts[cluster];
    }

    boolean isEmpty(int cluster) {
        return counts[cluster] == 0;
    }

    /** Returns whether any row was added or removed. */
    boolean hasChanges() {
        return changes != 0;
    }

    double weight(int cluster) {
        return weights[cluster];
    }

    double inertia(int cluster) {
        return inertias[cluster];
    }

    double inertia() {
        return Math.max(0, Doubles.sum(inertias));
    }
}
