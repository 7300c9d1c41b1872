package io.latent.sequence;

import java.util.Arrays;

/**
 * The recursions in logarithms, over the allowed moves alone. Where some moves are impossible, a state that has fallen
 * behind by more than a double can hold may yet be the only one that explains what follows.
 */
final class LogTrellis extends Trellis {
    private final double[][] logTransitions;

    LogTrellis(Sequences data, Parameters model) {
        super(data, model);
        logTransitions = Arrays.stream(model.transitions).map(Chances::logs).toArray(double[][]::new);
    }

    @Override
    void observe(Buffers rows, int from, int to, Scratch scratch) {
        evidence.logs(from, to, scratch.posteriors());
        System.arraycopy(scratch.posteriors(), 0, rows.evidence, (from - rows.origin) * k, (to - from) * k);
    }

    @Override
    double forward(Buffers rows, int first, int last) {
        double[] scratch = new double[k];
        for (int row = first; row <= last; row++) {
            for (int state = 0; state < k; state++) {
                double prior = row == first
                        ? model.logStart[state]
                        : model.logArrival(rows.forward, (row - 1) * k, state, scratch);
                rows.forward[row * k + state] = prior + rows.evidence[row * k + state];
            }
        }
        return Chances.logSum(rows.forward, last * k, k);
    }

    @Override
    void backward(Buffers rows, int first, int last) {
        double[] scratch = new double[k];
        Arrays.fill(rows.backward, last * k, (last + 1) * k, 0);
        for (int row = last; row > first; row--) {
            for (int from = 0; from < k; from++) {
                for (int to = 0; to < k; to++) {
                    scratch[to] = logTransitions[from][to] + rows.evidence[row * k + to] + rows.backward[row * k + to];
                }
                rows.backward[(row - 1) * k + from] = Chances.logSum(scratch, 0, k);
            }
        }
    }

    @Override
    void smooth(Buffers rows, int first, int last, boolean opens, Scratch scratch, int at, double[] moves) {
        double[] joint = new double[k];
        for (int row = first; row <= last; row++) {
            for (int state = 0; state < k; state++) {
                joint[state] = rows.forward[row * k + state] + rows.backward[row * k + state];
            }
            double total = Chances.logSum(joint, 0, k);
            for (int state = 0; state < k; state++) {
                scratch.posteriors()[(at + row - first) * k + state] = Math.exp(joint[state] - total);
                if (row > first || !opens) {
                    addArrivals(rows, row, state, total, moves);
                }
            }
        }
    }

    private void addArrivals(Buffers rows, int row, int to, double total, double[] moves) {
        double onward = rows.evidence[row * k + to] + rows.backward[row * k + to] - total;
        for (int from : model.arrivals.targets()[to]) {
            moves[from * width + to] +=
                    Math.exp(rows.forward[(row - 1) * k + from] + logTransitions[from][to] + onward);
        }
    }

    @Override
    double[] expectedMoves(double[] moves, int from) {
        return Arrays.copyOfRange(moves, from * width, from * width + k);
    }
}
