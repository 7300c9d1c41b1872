package io.latent.sequence;

import io.latent.kernels.ChainKernels;
import io.latent.model.ModelState;
import java.io.Serializable;
import java.util.SplittableRandom;

/** What each hidden state gives out. Immutable. */
sealed interface Emissions extends Serializable permits SymbolEmissions, GaussianEmissions {
    /** Returns what these say about some sequences, or throws if they are of another kind. */
    Evidence on(Sequences data);

    long parameters();

    /** Draws an observation from each of the states. */
    Sequences sample(int[] states, SplittableRandom random);

    void write(ModelState state);

    /** The likelihood of each step under each state. That of a missing step is 1. */
    interface Evidence {
        /** Writes the log-likelihoods of a range of steps, with a cell for each state, from the start of the array. */
        void logs(int from, int to, double[] into);

        /**
         * Fills in the evidence and peaks of a range of rows, from a piece in each lane. Steps past a piece's end are missing.
         *
         * @param scratch room for those rows
         * @param plain room for one lane of them
         */
        void shares(SequencePiece[] lanes, int from, int to, ChainKernels.Rows into, double[] scratch, double[] plain);

        Sums sums();
    }

    /** The expected counts from which emissions are estimated: accumulate, merge, update. They travel without their steps. */
    interface Sums extends Serializable {
        /** Adds a range of steps, given the chance of each state at each. It may change those. */
        void add(int from, int to, double[] posteriors);

        void merge(Sums other);

        Emissions update(double smoothing, double[] ridge);
    }
}
