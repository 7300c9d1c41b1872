package io.latent.neural;

import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Losses;
import io.latent.neural.internal.Term;
import io.latent.neural.internal.Weights;
import java.util.Arrays;
import java.util.List;

/** A VAE's distribution of a row given its decoder's outputs: Bernoulli, or Gaussian with a variance for each column. */
final class Likelihood {
    // In standardised units. Without it a constant column would make the likelihood grow without limit.
    private static final double LEAST_VARIANCE = 1e-3;
    // A log-variance is this many times its weight, so that it can travel as far as it must in a short fit.
    private static final double GEARING = 5;

    private final Cells cells;
    private final Weights spreads;
    private final double[] precisions;
    private final double[] constants;

    private Likelihood(Cells cells, Weights spreads) {
        this.cells = cells;
        this.spreads = spreads;
        precisions = new double[cells.columns()];
        constants = new double[cells.columns()];
        refresh();
    }

    static Likelihood of(Cells cells) {
        float[] start = new float[cells.columns()];
        // A small variance at first makes the code worth using, which keeps it from collapsing on to the prior.
        Arrays.fill(start, (float) (Math.log(0.1) / GEARING));
        return new Likelihood(cells, Weights.bias(start));
    }

    static Likelihood read(ModelState state, Cells cells) {
        return cells.isBounded()
                ? of(cells)
                : new Likelihood(cells, Weights.read(state, "spreads", 1, cells.columns()));
    }

    void write(ModelState state) {
        if (!cells.isBounded()) {
            spreads.write(state, "spreads");
        }
    }

    /** Returns what the likelihood itself learns, given the tile that {@link #spreadDeltas} fills. */
    List<Term> gradient(Tile deltas) {
        return cells.isBounded() ? List.of() : List.of(Term.ofBias(spreads, deltas));
    }

    /** Takes up a change in the learnt variances. */
    void refresh() {
        for (int column = 0; !cells.isBounded() && column < precisions.length; column++) {
            double variance = LEAST_VARIANCE + Math.exp(GEARING * spreads.cells()[column]);
            precisions[column] = 1 / variance;
            constants[column] = 0.5 * Math.log(2 * Math.PI * variance);
        }
    }

    /** Returns a column's standard deviation about the decoder's output, in scaled units. */
    double deviation(int column) {
        return Math.sqrt(1 / precisions[column]);
    }

    /** Returns -ln p(row | outputs) in scaled units, and writes its derivatives by the outputs. */
    double loss(Tile outputs, Tile targets, Tile deltas, int slot) {
        if (cells.isBounded()) {
            return Losses.crossEntropy(outputs, targets, deltas, slot);
        }
        double loss = 0;
        for (int column = 0; column < precisions.length; column++) {
            float target = targets.get(slot, column);
            boolean missing = Float.isNaN(target);
            double error = missing ? 0 : outputs.get(slot, column) - target;
            loss += missing ? 0 : constants[column] + 0.5 * precisions[column] * error * error;
            deltas.set(slot, column, (float) (precisions[column] * error));
        }
        return loss;
    }

    /** Writes the derivatives of that loss by what sets the variances. */
    void spreadDeltas(Tile outputs, Tile targets, Tile deltas, int slot) {
        for (int column = 0; !cells.isBounded() && column < precisions.length; column++) {
            double error = outputs.get(slot, column) - targets.get(slot, column);
            double slope = GEARING * (1 - LEAST_VARIANCE * precisions[column]);
            double delta = 0.5 * slope * (1 - precisions[column] * error * error);
            deltas.set(slot, column, Double.isNaN(delta) ? 0 : (float) delta);
        }
    }
}
