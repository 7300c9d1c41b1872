package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import java.util.Arrays;

/**
 * What one run of an iteration is to find.
 *
 * @param tolerance the largest residual, as a share of its eigenvalue
 * @param deflated the largest eigenvalue that was taken out of the operator, whose rounding stays in it; 0 if none was
 */
public record Target(int count, double tolerance, int maxIterations, EigenSolver.Kind kind, double deflated) {
    /** Float32 products leave a residual of about this share of the largest eigenvalue. */
    static final double ROUNDING = 2e-6;

    /** Returns a target for a positive semi-definite operator as it stands. */
    public static Target of(int count, double tolerance, int maxIterations) {
        return new Target(count, tolerance, maxIterations, EigenSolver.Kind.GRAM, 0);
    }

    /** Returns the residual that rounding leaves, given the values that the run has found. */
    public double noise(double[] values) {
        double own = Doubles.largestMagnitude(values);
        double largest = Math.max(own, deflated);
        // Of the two products in A'A, only one meets the deflated values.
        return ROUNDING * (kind == EigenSolver.Kind.GRAM ? Math.sqrt(own * largest) : largest);
    }

    /** Returns a small matrix's eigenpairs, in the order in which they are wanted. */
    Eigenpairs ranked(double[][] symmetric) {
        Eigenpairs pairs = Eigenpairs.of(symmetric);
        if (kind != EigenSolver.Kind.BY_MAGNITUDE) {
            return pairs;
        }
        int[] order = Doubles.order(
                Arrays.stream(pairs.values()).map(value -> -Math.abs(value)).toArray());
        return new Eigenpairs(
                Arrays.stream(order).mapToDouble(place -> pairs.values()[place]).toArray(),
                Arrays.stream(order).mapToObj(place -> pairs.vectors()[place]).toArray(double[][]::new));
    }

    /** Returns the largest relative residual of the wanted pairs. */
    double worst(double[] values, double[] residuals) {
        double worst = 0;
        for (int i = 0; i < count; i++) {
            worst = Math.max(worst, residuals[i] / Math.max(Math.abs(values[i]), noise(values) + Double.MIN_NORMAL));
        }
        return worst;
    }

    /** Returns how many of the wanted values are not faint beside the first. */
    public int strongCount(double[] values, double faint) {
        int strong = count;
        // Deflation leaves zeros, which would outrank negative values.
        while (kind != EigenSolver.Kind.BY_VALUE
                && strong > 1
                && Math.abs(values[strong - 1]) < faint * Math.abs(values[0])) {
            strong--;
        }
        return strong;
    }
}
