package io.latent.sequence;

import io.latent.data.Memory;
import io.latent.data.Words;
import io.latent.kernels.ChainKernels;

/** The forward and backward recursions over a batch of whole sequences, in buffers that serve batch after batch. */
abstract class Trellis {
    /** The most steps that are handled at once. */
    static final int BLOCK = 512;

    final Sequences data;
    final Parameters model;
    final Emissions.Evidence evidence;
    final int k;
    final int width;

    /** A batch's rows. The first is that of the step {@code origin}. */
    static final class Buffers {
        int origin;
        double[] evidence = {};
        double[] forward = {};
        double[] backward = {};
        double[] peaks = {};
        double[] forwardSums = {};
        double[] backwardSums = {};

        void hold(int first, int steps, int width, boolean both) {
            origin = first;
            if (peaks.length < steps || (both && backward.length < evidence.length)) {
                double cells = (double) steps * width;
                Memory.require(
                        cells < Integer.MAX_VALUE - 8 ? 24 * (cells + steps) : Double.MAX_VALUE,
                        "a sequence of " + Words.count(steps, "step"));
                evidence = new double[steps * width];
                forward = new double[steps * width];
                backward = new double[both ? steps * width : 0];
                peaks = new double[steps];
                forwardSums = new double[steps];
                backwardSums = new double[steps];
            }
        }
    }

    /** Room for one block's work. */
    record Scratch(double[][] before, double[] after, double[] factors, double[] posteriors) {
        static Scratch of(int width) {
            return new Scratch(
                    new double[width / ChainKernels.TILE][BLOCK * ChainKernels.TILE],
                    new double[BLOCK * ChainKernels.TILE],
                    new double[BLOCK],
                    new double[BLOCK * width]);
        }
    }

    Trellis(Sequences data, Parameters model) {
        this.data = data;
        this.model = model;
        evidence = model.emissions.on(data);
        k = model.k();
        width = ChainKernels.width(k);
    }

    static Trellis of(Sequences data, Parameters model) {
        return model.mixes() ? new ScaledTrellis(data, model) : new LogTrellis(data, model);
    }

    /** Works out the evidence of a block of steps. */
    abstract void observe(Buffers rows, int from, int to, Scratch scratch);

    /** Runs forward over the rows of one sequence, which is not empty, and returns its log-likelihood. */
    abstract double forward(Buffers rows, int first, int last);

    abstract void backward(Buffers rows, int first, int last);

    /**
     * Leaves the chance of each state at each step of a run within one sequence in the scratch, and adds to the sums from
     * which {@link #expectedMoves} come.
     *
     * @param opens whether the first row is the sequence's first
     * @param at the row of the scratch for the first
     */
    abstract void smooth(Buffers rows, int first, int last, boolean opens, Scratch scratch, int at, double[] moves);

    /** Returns how often each state is expected to have followed one. */
    abstract double[] expectedMoves(double[] moves, int from);
}
