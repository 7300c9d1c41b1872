package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.model.FitReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Leading eigenpairs as an iteration left them.
 *
 * @param vectors a unit vector a row
 * @param residuals the norm of {@code A v - value * v} for each pair
 * @param history the largest relative residual, as last measured, after each iteration
 * @param converged false if the iterations ran out first
 */
public record Spectrum(double[] values, Tile vectors, double[] residuals, List<Double> history, boolean converged) {
    public Eigenpairs pairs() {
        return new Eigenpairs(values, Tiles.toDoubles(vectors));
    }

    /** Returns the vectors in double, each with its largest entry positive. */
    public double[][] signedVectors() {
        double[][] rows = Tiles.toDoubles(vectors);
        Arrays.setAll(rows, row -> Eigenpairs.withStableSign(rows[row]));
        return rows;
    }

    /** Returns each residual as a share of its value, and 0 for a value of 0. */
    public double[] relativeResiduals() {
        double[] shares = new double[values.length];
        Arrays.setAll(shares, i -> values[i] == 0 ? 0 : residuals[i] / Math.abs(values[i]));
        return shares;
    }

    /** Returns the report of a fit that did nothing but find these, with a note if they did not converge. */
    public FitReport report(List<String> notes) {
        List<String> all = new ArrayList<>(notes);
        if (!converged) {
            all.add("The solver did not converge in " + Words.count(history.size(), "iteration")
                    + ": the largest relative residual is "
                    + Words.number(Doubles.largestMagnitude(relativeResiduals()), 2) + ".");
        }
        return new FitReport(
                "residual", history, converged ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT, all);
    }

    public Spectrum first(int count) {
        return new Spectrum(
                Arrays.copyOf(values, count),
                vectors.rowRange(0, count),
                Arrays.copyOf(residuals, count),
                history,
                converged);
    }
}
