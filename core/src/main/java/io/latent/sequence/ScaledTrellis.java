package io.latent.sequence;

import static io.latent.kernels.ChainKernels.CHAINS;

import io.latent.data.Doubles;
import io.latent.kernels.ChainKernels;
import java.util.Arrays;

/**
 * Rabiner's scaled recursions (1989). Each direction has its own scale, so the two can run at once. A forward row is the
 * chance of each state given the steps before it; a backward row is in proportion to the chance of the steps after.
 */
final class ScaledTrellis extends Trellis {
    private static final double SMALL = 1e-200;

    private final double[] onward;
    private final double[] reversed;
    private final double[] opening;

    ScaledTrellis(Sequences data, Parameters model) {
        super(data, model);
        onward = ChainKernels.pack(model.transitions, false);
        reversed = ChainKernels.pack(model.transitions, true);
        opening = Arrays.copyOf(model.start, width);
    }

    @Override
    void observe(Buffers rows, int from, int to, Scratch scratch) {
        evidence.shares(from, to, from - rows.origin, rows.evidence, rows.peaks, scratch.posteriors());
    }

    @Override
    double forward(Buffers rows, int first, int last) {
        double[] scratch = new double[width];
        System.arraycopy(opening, 0, rows.forward, first * width, width);
        for (int row = first; row < last; row++) {
            rows.forwardSums[row] =
                    CHAINS.advance(onward, rows.evidence, rows.forward, row * width, (row + 1) * width, scratch);
        }
        CHAINS.multiply(rows.forward, rows.evidence, last * width, 1, scratch, 0, width);
        rows.forwardSums[last] = Doubles.sum(scratch);
        return logLikelihood(rows, first, last);
    }

    /** Takes a logarithm only when the product nears underflow. */
    private static double logLikelihood(Buffers rows, int first, int last) {
        double log = 0;
        double product = 1;
        for (int row = first; row <= last; row++) {
            log += rows.peaks[row];
            product *= rows.forwardSums[row];
            if (product < SMALL) {
                log += Math.log(product);
                product = 1;
            }
        }
        return log + Math.log(product);
    }

    @Override
    void backward(Buffers rows, int first, int last) {
        double[] scratch = new double[width];
        Arrays.fill(rows.backward, last * width, (last + 1) * width, 0);
        Arrays.fill(rows.backward, last * width, last * width + k, 1);
        for (int row = last; row > first; row--) {
            rows.backwardSums[row] =
                    CHAINS.advance(reversed, rows.evidence, rows.backward, row * width, (row - 1) * width, scratch);
        }
    }

    @Override
    void smooth(Buffers rows, int first, int last, boolean opens, Scratch scratch, int at, double[] moves) {
        double[] before = scratch.before();
        double[] after = scratch.after();
        if (opens) {
            Arrays.fill(before, 0, width, 0);
        } else {
            CHAINS.multiply(
                    rows.forward,
                    rows.evidence,
                    (first - 1) * width,
                    1 / rows.forwardSums[first - 1],
                    before,
                    0,
                    width);
        }
        double total = 0;
        for (int cell = first * width; cell < first * width + k; cell++) {
            total += rows.forward[cell] * rows.evidence[cell] * rows.backward[cell];
        }
        double factor = 1 / total;
        for (int row = first; row <= last; row++) {
            // Each row's total follows from the one before and the two scales.
            factor *= row == first ? 1 : rows.forwardSums[row - 1] / rows.backwardSums[row];
            smoothRow(rows, row, factor, scratch, row - first, at);
        }
        CHAINS.addOuterProducts(before, after, last - first + 1, width, moves);
    }

    private void smoothRow(Buffers rows, int row, double factor, Scratch scratch, int place, int at) {
        double[] after = scratch.after();
        double[] posteriors = scratch.posteriors();
        CHAINS.multiply(
                rows.forward,
                rows.evidence,
                row * width,
                1 / rows.forwardSums[row],
                scratch.before(),
                (place + 1) * width,
                width);
        CHAINS.multiply(rows.backward, rows.evidence, row * width, factor, after, place * width, width);
        for (int state = 0; state < k; state++) {
            posteriors[(at + place) * k + state] = rows.forward[row * width + state] * after[place * width + state];
        }
    }

    @Override
    double[] expectedMoves(double[] moves, int from) {
        double[] expected = new double[k];
        Arrays.setAll(expected, to -> moves[from * width + to] * model.transitions[from][to]);
        return expected;
    }
}
