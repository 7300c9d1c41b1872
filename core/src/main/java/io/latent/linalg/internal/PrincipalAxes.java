package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import io.latent.linalg.Scatter;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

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

    // With one pass, a variance under this share of its columns' is the rounding of float32 products.
    private static final double ONE_PASS_ROUNDING = 1e-6;

    /** How the axes were found. */
    public enum Method {
        /** From the covariance of all rows. */
        COVARIANCE,
        /** From a sample's covariance, corrected on all rows. */
        CORRECTED_SAMPLE,
        /** By iteration, with no covariance matrix: for wide and for sparse data. */
        ITERATION
    }

    /** Returns at most so many axes of a scatter, and no more than keep a share of its variance. */
    public static PrincipalAxes of(Scatter scatter, int most, double share, SplittableRandom random, Context context) {
        double[][] shares = scatter.covariance();
        double trace = IntStream.range(0, shares.length)
                .mapToDouble(i -> Math.max(0, shares[i][i]))
                .sum();
        Arrays.setAll(shares, i -> Doubles.scaled(trace == 0 ? 0 : 1 / trace, shares[i]));
        AxisGoal goal = new AxisGoal(most, share, AxisGoal.RESIDUAL);
        Eigenpairs pairs = goal.iterateOn(shares, 1, random, context);
        if (pairs == null) {
            pairs = Eigenpairs.of(shares);
            pairs = pairs.first(goal.count(pairs.values(), most, 1));
        }
        pairs.clearRounding(shares, ONE_PASS_ROUNDING);
        return of(scatter.mean(), pairs, 1, trace, Method.COVARIANCE, true);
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
