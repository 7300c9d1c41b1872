package io.latent.sequence;

import static io.latent.kernels.ChainKernels.CHAINS;
import static io.latent.kernels.ChainKernels.TILE;

import io.latent.kernels.ChainKernels;
import java.util.Arrays;

/**
 * Rabiner's scaled recursions (1989). Each direction has its own scale, so the two can run at once. A forward row is in
 * proportion to the chance of each state given the steps before it, and a backward row to that of the steps after.
 */
final class ScaledTrellis extends Trellis {
    private static final double SMALL = 1e-200;

    private final double[][] onward;
    private final double[][] reversed;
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
        rows.forwardSums[last] = 0;
        for (int cell = last * width; cell < last * width + k; cell++) {
            rows.forwardSums[last] += rows.forward[cell] * rows.evidence[cell];
        }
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

    /** A move's expected count is its chance times the sum, over steps, of the row before it times the row after. */
    @Override
    void smooth(Buffers rows, int first, int last, boolean opens, Scratch scratch, int at, double[] moves) {
        int count = last - first + 1;
        int skipped = opens ? 1 : 0;
        double[] factors = scratch.factors();
        for (int place = skipped; place < count; place++) {
            factors[place - skipped] = 1 / rows.forwardSums[first + place - 1];
        }
        for (int j = 0; j < width; j += TILE) {
            double[] before = scratch.before()[j / TILE];
            Arrays.fill(before, 0, TILE, 0);
            CHAINS.multiply(
                    rows.forward,
                    rows.evidence,
                    (first - 1 + skipped) * width + j,
                    width,
                    factors,
                    count - skipped,
                    before,
                    skipped * TILE);
        }
        normalisers(rows, first, count, factors);
        // The last strip goes first, because its padding spills into the next row of posteriors.
        for (int j = width - TILE; j >= 0; j -= TILE) {
            double[] after = scratch.after();
            CHAINS.multiply(rows.backward, rows.evidence, first * width + j, width, factors, count, after, 0);
            CHAINS.spread(rows.forward, first * width + j, width, after, count, scratch.posteriors(), at * k + j, k);
            for (int i = 0; i < width; i += TILE) {
                CHAINS.addOuterProducts(scratch.before()[i / TILE], after, count, moves, i * width + j, width);
            }
        }
    }

    /** Finds what makes each row's posteriors sum to 1. Each follows from the one before and the two scales. */
    private void normalisers(Buffers rows, int first, int count, double[] into) {
        double total = 0;
        for (int cell = first * width; cell < first * width + k; cell++) {
            total += rows.forward[cell] * rows.evidence[cell] * rows.backward[cell];
        }
        double factor = 1 / total;
        into[0] = factor;
        for (int place = 1; place < count; place++) {
            factor *= rows.forwardSums[first + place - 1] / rows.backwardSums[first + place];
            into[place] = factor;
        }
    }

    @Override
    double[] expectedMoves(double[] moves, int from) {
        double[] expected = new double[k];
        Arrays.setAll(expected, to -> moves[from * width + to] * model.transitions[from][to]);
        return expected;
    }
}
