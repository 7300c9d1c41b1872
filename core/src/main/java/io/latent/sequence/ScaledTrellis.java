package io.latent.sequence;

import static io.latent.kernels.ChainKernels.CHAINS;
import static io.latent.kernels.ChainKernels.LANES;

import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.kernels.ChainKernels;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Rabiner's scaled recursions (1989), on a piece in each lane. It is one thread's, and serves batch after batch. */
final class ScaledTrellis {
    // Posteriors are handed on in blocks of this many rows, while they are in cache.
    private static final int BLOCK = 256;
    private static final double LARGE = 1e200;

    private final Sequences data;
    private final int k;
    private final SequencePiece[] pieces = new SequencePiece[LANES];
    private final double[] moves;
    private double[] beliefs;
    private double[] next;
    private ChainKernels.Rows rows;
    /** For each row, a bit for each lane in which a sequence starts. */
    private int[] openings = {};

    private double[] posteriors = {};
    private double[] plain = {};

    /** The transitions, laid out for each direction. */
    record Packed(double[][] onward, double[][] reversed) {
        static Packed of(Parameters model) {
            return new Packed(ChainKernels.pack(model.transitions, false), ChainKernels.pack(model.transitions, true));
        }
    }

    ScaledTrellis(Sequences data, int k) {
        this.data = data;
        this.k = k;
        int width = ChainKernels.width(k);
        moves = new double[width * width * LANES];
        beliefs = new double[width * LANES];
        next = new double[width * LANES];
        rows = ChainKernels.Rows.of(k, 0);
    }

    void run(Passes.Pass pass, Packed transitions, List<Seams.Ends> batch, Counts counts) {
        int count = lay(batch);
        Arrays.fill(beliefs, 1.0 / k);
        for (int top = 0; top < count; top += BLOCK) {
            int bottom = Math.min(count, top + BLOCK);
            pass.evidence().shares(pieces, top, bottom, rows, posteriors, plain);
            forward(pass.model().start, transitions.onward, top, bottom);
        }
        for (int lane = 0; lane < batch.size(); lane++) {
            noteEnds(batch.get(lane), lane, rows.forward(), 0, count);
            score(batch.get(lane), lane, pass.scores());
        }
        Function<Counts, Counts.Receiver> receivers = pass.receivers();
        if (receivers == null) {
            return;
        }
        Arrays.fill(beliefs, 1);
        Arrays.fill(moves, 0);
        for (int top = (count - 1) / BLOCK * BLOCK; top >= 0; top -= BLOCK) {
            int bottom = Math.min(count, top + BLOCK);
            backward(transitions.reversed, top, bottom, counts.starts);
            CHAINS.addMoves(rows, Math.max(1, top), bottom, moves);
            for (int lane = 0; lane < batch.size(); lane++) {
                noteEnds(batch.get(lane), lane, posteriors, top, bottom);
                deliver(lane, top, bottom, receivers.apply(counts));
            }
        }
        addExpectedMoves(pass.model().transitions, counts.moves);
    }

    /** Gives each piece a lane, marks where sequences start and which moves count, and returns the number of rows. */
    private int lay(List<Seams.Ends> batch) {
        int count = 0;
        for (int lane = 0; lane < LANES; lane++) {
            pieces[lane] = lane < batch.size() ? batch.get(lane).piece : SequencePiece.NONE;
            count = Math.max(count, pieces[lane].rows());
        }
        makeRoom(count);
        Arrays.fill(openings, 0, count, 0);
        Arrays.fill(rows.counted(), 0, count * LANES, 0);
        for (int lane = 0; lane < batch.size(); lane++) {
            mark(pieces[lane], lane);
        }
        return count;
    }

    private void makeRoom(int count) {
        if (rows.capacity() < count) {
            Memory.require(16.0 * LANES * k * count, "the recursions over " + Words.count(k, "state"));
            rows = ChainKernels.Rows.of(k, count);
            openings = new int[count];
            plain = new double[Math.min(count, BLOCK) * k];
            posteriors = new double[plain.length * LANES];
        }
    }

    private void mark(SequencePiece piece, int lane) {
        double[] counted = rows.counted();
        for (int row = piece.from() - piece.first(); row < piece.to() - piece.first(); row++) {
            counted[row * LANES + lane] = 1;
        }
        for (int step = piece.first(); step < piece.to(); ) {
            int sequence = data.sequenceOf(step);
            if (step == data.start(sequence)) {
                openings[step - piece.first()] |= 1 << lane;
                counted[(step - piece.first()) * LANES + lane] = 0;
            }
            step = data.end(sequence);
        }
    }

    private void forward(double[] start, double[][] onward, int from, int to) {
        for (int row = from; row < to; row++) {
            for (int lanes = openings[row]; lanes != 0; lanes &= lanes - 1) {
                for (int state = 0; state < k; state++) {
                    beliefs[state * LANES + Integer.numberOfTrailingZeros(lanes)] = start[state];
                }
            }
            CHAINS.weigh(rows, row, beliefs);
            advance(onward);
        }
    }

    private void backward(double[][] reversed, int from, int to, double[] starts) {
        for (int row = to - 1; row >= from; row--) {
            int at = (row - from) * k * LANES;
            CHAINS.smooth(rows, row, beliefs, posteriors, at);
            advance(reversed);
            for (int lanes = openings[row]; lanes != 0; lanes &= lanes - 1) {
                int lane = Integer.numberOfTrailingZeros(lanes);
                for (int state = 0; state < k; state++) {
                    beliefs[state * LANES + lane] = 1;
                    starts[state] += posteriors[at + state * LANES + lane];
                }
            }
        }
    }

    private void advance(double[][] matrix) {
        CHAINS.multiply(matrix, beliefs, next);
        double[] spare = beliefs;
        beliefs = next;
        next = spare;
    }

    private void score(Seams.Ends ends, int lane, double[] scores) {
        SequencePiece piece = ends.piece;
        for (int step = piece.from(); step < piece.to(); ) {
            int sequence = data.sequenceOf(step);
            int end = Math.min(piece.to(), data.end(sequence));
            double score = logLikelihood(lane, step - piece.first(), end - piece.first());
            if (piece.continues()) {
                ends.score = score;
            } else {
                scores[sequence] = score;
            }
            step = end;
        }
    }

    /** Takes a logarithm only when the product of the scales nears overflow. */
    private double logLikelihood(int lane, int from, int to) {
        double log = 0;
        double product = 1;
        for (int row = from; row < to; row++) {
            log += rows.peaks()[row * LANES + lane];
            product *= rows.scales()[row * LANES + lane];
            if (product > LARGE) {
                log -= Math.log(product);
                product = 1;
            }
        }
        return log - Math.log(product);
    }

    /** Notes a piece's chances at its cuts, if those lie in the range of rows that the chances hold. */
    private void noteEnds(Seams.Ends ends, int lane, double[] chances, int top, int bottom) {
        int before = ends.piece.from() - 1 - ends.piece.first();
        int last = ends.piece.to() - 1 - ends.piece.first();
        if (before >= top && before < bottom) {
            ends.entering.add(lane(chances, lane, before - top));
        }
        if (last >= top && last < bottom) {
            ends.leaving.add(lane(chances, lane, last - top));
        }
    }

    private double[] lane(double[] chances, int lane, int row) {
        double[] states = new double[k];
        ChainKernels.extract(chances, lane, row * k, (row + 1) * k, states);
        return states;
    }

    private void deliver(int lane, int top, int bottom, Counts.Receiver receiver) {
        SequencePiece piece = pieces[lane];
        int from = Math.max(top, piece.from() - piece.first());
        int to = Math.min(bottom, piece.to() - piece.first());
        if (from < to) {
            ChainKernels.extract(posteriors, lane, (from - top) * k, (to - top) * k, plain);
            receiver.accept(piece.first() + from, piece.first() + to, plain);
        }
    }

    /** A move's expected count is its chance times the sum, over steps, of the row before it times the row after. */
    private void addExpectedMoves(double[][] transitions, double[][] expected) {
        for (int from = 0; from < k; from++) {
            for (int cell = 0; cell < k * LANES; cell++) {
                expected[from][cell / LANES] +=
                        transitions[from][cell / LANES] * moves[from * ChainKernels.width(k) * LANES + cell];
            }
        }
    }
}
