package io.latent.sequence;

import io.latent.data.Doubles;

/** The expected counts of some steps: accumulate, merge, update. */
final class Counts {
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
        for (int from = 0; from < moves.length; from++) {
            Doubles.addScaled(1, other.moves[from], moves[from]);
        }
        emissions.merge(other.emissions);
    }
}
