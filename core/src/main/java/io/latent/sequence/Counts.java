package io.latent.sequence;

import io.latent.data.internal.Doubles;
import java.io.Serializable;

/** The expected counts of some steps: accumulate, merge, update. */
final class Counts implements Serializable {
    final double[] starts;
    final double[][] moves;
    final Emissions.Sums emissions;

    /** Takes the chance of each state at each step of a range. */
    @FunctionalInterface
    interface Receiver {
        void accept(int from, int to, double[] posteriors);
    }

    Counts(int k, Emissions.Sums emissions) {
        starts = new double[k];
        moves = new double[k][k];
        this.emissions = emissions;
    }

    void merge(Counts other) {
        Doubles.addScaled(1, other.starts, starts);
        Doubles.addRows(moves, other.moves);
        emissions.merge(other.emissions);
    }
}
