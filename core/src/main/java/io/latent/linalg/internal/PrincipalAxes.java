package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import io.latent.linalg.Eigenpairs;

/**
 * The directions in which data varies most.
 *
 * @param variances the sample variance along each axis, largest first; exactly 0 where it is only rounding
 * @param axes a unit vector a row, with its largest entry positive
 * @param totalVariance the sum of the columns' variances
 * @param method how they were found
 * @param converged false if an iteration ran out before it met its tolerance
 */
public record PrincipalAxes(
        double[] mean, double[] variances, double[][] axes, double totalVariance, Method method, boolean converged) {

    /** How the axes were found. */
    public enum Method {
        /** From the covariance of all rows. */
        COVARIANCE,
        /** From a sample's covariance, corrected on all rows. */
        CORRECTED_SAMPLE,
        /** By iteration, with no covariance matrix: for wide and for sparse data. */
        ITERATION
    }

    /** Takes eigenpairs and a total in some unit of variance. */
    public static PrincipalAxes of(
            double[] mean, Eigenpairs pairs, double total, double unit, Method method, boolean converged) {
        double[] variances = new double[pairs.values().length];
        double[][] axes = new double[variances.length][];
        for (int i = 0; i < axes.length; i++) {
            variances[i] = Math.max(0, pairs.values()[i]) * unit;
            axes[i] = Eigenpairs.withStableSign(Doubles.normalised(pairs.vectors()[i]));
        }
        return new PrincipalAxes(mean, variances, axes, total * unit, method, converged);
    }

    /** Returns the map from rows to their scores on the axes. */
    public LinearMap projection() {
        return LinearMap.centring(mean, axes, variances[variances.length - 1]);
    }
}
