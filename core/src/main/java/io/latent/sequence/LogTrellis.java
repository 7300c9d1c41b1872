package io.latent.sequence;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.model.Em;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The recursions over one sequence in logarithms, on the allowed moves alone. Where some moves are impossible, a state
 * that has fallen behind by more than a double can hold may yet be the only one that explains what follows.
 */
final class LogTrellis {
    private final Passes.Pass pass;
    private final Parameters model;
    private final int sequence;
    private final int start;
    private final int steps;
    private final int k;
    private final double[] evidence;
    private final double[] forward;

    LogTrellis(Passes.Pass pass, Sequences data, int sequence) {
        this.pass = pass;
        this.sequence = sequence;
        model = pass.model();
        start = data.start(sequence);
        steps = data.length(sequence);
        k = model.k();
        double cells = (double) steps * k;
        Memory.require(
                cells < Integer.MAX_VALUE - 8 ? 16 * cells : Double.MAX_VALUE,
                "a sequence of " + Words.count(steps, "step"));
        evidence = new double[steps * k];
        forward = new double[steps * k];
    }

    void run(Counts counts) {
        if (steps == 0) {
            return;
        }
        pass.evidence().logs(start, start + steps, evidence);
        double total = forward();
        pass.scores()[sequence] = total;
        Function<Counts, Counts.Receiver> receivers = pass.receivers();
        if (receivers != null) {
            smooth(total, counts.moves);
            Doubles.addScaled(1, Arrays.copyOf(forward, k), counts.starts);
            receivers.apply(counts).accept(start, start + steps, forward);
        }
    }

    private double forward() {
        double[] scratch = new double[k];
        for (int row = 0; row < steps; row++) {
            for (int state = 0; state < k; state++) {
                double prior =
                        row == 0 ? model.logStart[state] : model.logArrival(forward, (row - 1) * k, state, scratch);
                forward[row * k + state] = prior + evidence[row * k + state];
            }
        }
        return Chances.logSum(forward, (steps - 1) * k, k);
    }

    /**
     * Turns the forward rows into posteriors, from the last. A state's posterior is shared among the moves into it, each
     * by its part in the forward sum, so no backward row is needed.
     */
    private void smooth(double total, double[][] moves) {
        int last = (steps - 1) * k;
        for (int cell = last; cell < last + k; cell++) {
            forward[cell] = Math.exp(forward[cell] - total);
        }
        double[] before = new double[k];
        double[] parts = new double[k];
        for (int at = last; at > 0; at -= k) {
            System.arraycopy(forward, at - k, before, 0, k);
            Arrays.fill(forward, at - k, at, 0);
            for (int to = 0; to < k; to++) {
                int[] sources = model.arrivals.targets()[to];
                if (forward[at + to] > 0) {
                    for (int move = 0; move < sources.length; move++) {
                        parts[move] = before[sources[move]] + model.arrivals.weights()[to][move];
                    }
                    Em.normalise(parts, 0, sources.length);
                    for (int move = 0; move < sources.length; move++) {
                        moves[sources[move]][to] += parts[move] * forward[at + to];
                        forward[at - k + sources[move]] += parts[move] * forward[at + to];
                    }
                }
            }
        }
    }
}
