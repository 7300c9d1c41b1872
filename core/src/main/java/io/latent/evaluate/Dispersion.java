package io.latent.evaluate;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.internal.Points;
import io.latent.parallel.Context;
import java.util.Arrays;

/**
 * Indices that compare how far rows lie from their clusters' means with how far the means lie apart.
 *
 * <p>It costs rows x columns, and Davies and Bouldin's index clusters^2 x columns more. It needs 2 clusters.
 */
public final class Dispersion {
    private final int[] sizes;
    private final double[][] means;
    private final double[] meanDistances;
    private double inertia;

    private Dispersion(Points points, Labels labels) {
        sizes = labels.sizes();
        means = new double[labels.count()][points.columns()];
        for (int row = 0; row < points.rows(); row++) {
            points.addRow(row, 1.0 / sizes[labels.codes()[row]], means[labels.codes()[row]]);
        }
        double[] origin = points.frame().origin();
        double[] norms = new double[means.length];
        for (int cluster = 0; cluster < means.length; cluster++) {
            Doubles.addScaled(1, origin, means[cluster]);
            norms[cluster] = Doubles.dot(means[cluster], means[cluster]);
        }
        meanDistances = new double[means.length];
        for (int row = 0; row < points.rows(); row++) {
            int cluster = labels.codes()[row];
            double squared = points.squaredDistance(row, means[cluster], norms[cluster]);
            inertia += squared;
            meanDistances[cluster] += Math.sqrt(squared) / sizes[cluster];
        }
    }

    /** Measures a clustering that has two clusters or more. */
    public static Dispersion of(Matrix data, int[] labels, Context context) {
        data.requireFinite(context);
        return new Dispersion(Points.of(data, context), Labels.ofClusters(labels, data.rows()));
    }

    /** Returns the sum of squared distances from the rows to their clusters' means. */
    public double inertia() {
        return inertia;
    }

    /**
     * Returns the index of Davies and Bouldin (1979): the mean over clusters of the worst ratio of two clusters' radii to
     * the distance between them. Lower is better. Pairs with one mean are left out.
     */
    public double daviesBouldin() {
        double total = 0;
        for (int a = 0; a < means.length; a++) {
            double worst = 0;
            for (int b = 0; b < means.length; b++) {
                double gap = Math.sqrt(Doubles.squaredDistance(means[a], means[b]));
                worst = gap == 0 ? worst : Math.max(worst, (meanDistances[a] + meanDistances[b]) / gap);
            }
            total += worst;
        }
        return total / means.length;
    }

    /**
     * Returns the index of Calinski and Harabasz (1974): the variance between clusters over the variance within them.
     * Higher is better, and it is {@link Double#MAX_VALUE} if every row lies on its mean.
     */
    public double calinskiHarabasz() {
        int rows = Arrays.stream(sizes).sum();
        double[] centre = new double[means[0].length];
        for (int cluster = 0; cluster < means.length; cluster++) {
            Doubles.addScaled((double) sizes[cluster] / rows, means[cluster], centre);
        }
        double between = 0;
        for (int cluster = 0; cluster < means.length; cluster++) {
            between += sizes[cluster] * Doubles.squaredDistance(means[cluster], centre);
        }
        double ratio = between / (means.length - 1) * (rows - means.length) / inertia;
        return inertia == 0 ? Double.MAX_VALUE : Math.min(ratio, Double.MAX_VALUE);
    }
}
