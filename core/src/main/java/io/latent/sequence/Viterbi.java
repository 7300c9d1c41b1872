package io.latent.sequence;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import java.util.Arrays;

/** The likeliest path through a sequence (Viterbi, 1967), in logarithms. Ties go to the lower state. */
final class Viterbi {
    private static final int BLOCK = 512;

    private final Parameters model;
    private final Emissions.Evidence evidence;
    private final int k;
    private final double[] logs;
    private double[] best;
    private double[] next;

    Viterbi(Parameters model, Emissions.Evidence evidence) {
        this.model = model;
        this.evidence = evidence;
        k = model.k();
        logs = new double[BLOCK * k];
        best = new double[k];
        next = new double[k];
    }

    /** Writes the states of one sequence's steps, and returns the log of the path's joint probability with them. */
    double decode(int start, int end, int[] states) {
        if (start == end) {
            return 0;
        }
        Memory.require(4.0 * (end - start) * k, "the path through " + Words.count(end - start, "step"));
        int[][] sources = new int[(end - start - 1) / BLOCK + 1][];
        for (int block = 0; block < sources.length; block++) {
            int from = start + block * BLOCK;
            int rows = Math.min(BLOCK, end - from);
            evidence.logs(from, from + rows, logs);
            sources[block] = new int[rows * k];
            for (int row = 0; row < rows; row++) {
                if (from + row == start) {
                    Arrays.setAll(best, state -> model.logStart[state] + logs[state]);
                } else {
                    extend(row * k, sources[block]);
                }
            }
        }
        states[end - 1] = Doubles.argMax(best);
        for (int row = end - start - 1; row > 0; row--) {
            states[start + row - 1] = sources[row / BLOCK][row % BLOCK * k + states[start + row]];
        }
        return best[states[end - 1]];
    }

    private void extend(int at, int[] sources) {
        for (int state = 0; state < k; state++) {
            int[] candidates = model.arrivals.targets()[state];
            double[] moves = model.arrivals.weights()[state];
            double top = Double.NEGATIVE_INFINITY;
            int source = 0;
            for (int move = 0; move < candidates.length; move++) {
                double log = best[candidates[move]] + moves[move];
                if (log > top) {
                    top = log;
                    source = candidates[move];
                }
            }
            next[state] = top + logs[at + state];
            sources[at + state] = source;
        }
        double[] spare = best;
        best = next;
        next = spare;
    }
}
