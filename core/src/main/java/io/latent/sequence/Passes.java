package io.latent.sequence;

import io.latent.data.Doubles;
import io.latent.kernels.ChainKernels;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Shares forward-backward passes over some sequences among threads. Many sequences are shared out in batches. Where one
 * is most of the work, its evidence and posteriors are shared out in blocks, and its two recursions run side by side.
 */
final class Passes {
    private static final int LONG = 16 * Trellis.BLOCK;

    private final Sequences data;
    private final int width;
    private final int[] batches;
    private final boolean fewAndLong;
    private final Queue<Trellis.Buffers> spareBuffers = new ConcurrentLinkedQueue<>();
    private final Queue<Trellis.Scratch> spareScratch = new ConcurrentLinkedQueue<>();

    /** Takes the chance of each state at each step of a block. */
    @FunctionalInterface
    interface Receiver {
        void accept(int from, int to, double[] posteriors);
    }

    /** The expected counts of some steps: accumulate, merge, update. */
    static final class Counts {
        final double[] starts;
        final double[] moves;
        final Emissions.Sums emissions;

        Counts(Trellis trellis) {
            starts = new double[trellis.k];
            moves = new double[trellis.width * trellis.width];
            emissions = trellis.evidence.sums();
        }

        void merge(Counts other) {
            Doubles.addScaled(1, other.starts, starts);
            Doubles.addScaled(1, other.moves, moves);
            emissions.merge(other.emissions);
        }
    }

    Passes(Sequences data, int k) {
        this.data = data;
        width = ChainKernels.width(k);
        IntStream.Builder edges = IntStream.builder().add(0);
        int longest = 0;
        int open = 0;
        for (int sequence = 0; sequence < data.count(); sequence++) {
            longest = Math.max(longest, data.length(sequence));
            if (data.end(sequence) - open >= Trellis.BLOCK / 2 || sequence == data.count() - 1) {
                edges.add(sequence + 1);
                open = data.end(sequence);
            }
        }
        batches = edges.build().toArray();
        fewAndLong = longest > LONG && longest > data.steps() / 4;
    }

    /** Runs forward alone, and returns each sequence's log-likelihood. */
    double[] score(Trellis trellis, Context context) {
        double[] scores = new double[data.count()];
        Blocks.of(batches.length - 1, 1)
                .forEach(
                        outer(context),
                        (batch, next) -> spareBuffers.add(recurse(trellis, batch, false, scores, inner(context))));
        return scores;
    }

    /** Runs both ways, fills in the scores, and hands each block's posteriors to the receiver that its counts give. */
    Counts smooth(Trellis trellis, double[] scores, Function<Counts, Receiver> receivers, Context context) {
        return Blocks.of(batches.length - 1, 1)
                .reduce(
                        outer(context),
                        () -> new Counts(trellis),
                        (counts, batch, next) -> {
                            Trellis.Buffers rows = recurse(trellis, batch, true, scores, inner(context));
                            Blocks.StatefulTask<Counts> task = (part, from, to) -> smoothBlock(
                                    trellis, rows, rows.origin + from, rows.origin + to, part, receivers.apply(part));
                            if (fewAndLong) {
                                counts.merge(
                                        blocks(batch).reduce(context, () -> new Counts(trellis), task, Counts::merge));
                            } else {
                                blocks(batch).forEach(inner(context), () -> counts, task);
                            }
                            spareBuffers.add(rows);
                        },
                        Counts::merge);
    }

    private Context outer(Context context) {
        return fewAndLong ? context.threads(1) : context;
    }

    private Context inner(Context context) {
        return fewAndLong ? context : context.threads(1);
    }

    private int steps(int batch) {
        return data.start(batches[batch + 1]) - data.start(batches[batch]);
    }

    private Blocks blocks(int batch) {
        return Blocks.of(steps(batch), Trellis.BLOCK);
    }

    private Trellis.Scratch scratch() {
        return Objects.requireNonNullElseGet(spareScratch.poll(), () -> Trellis.Scratch.of(width));
    }

    private Trellis.Buffers recurse(Trellis trellis, int batch, boolean both, double[] scores, Context context) {
        Trellis.Buffers rows = Objects.requireNonNullElseGet(spareBuffers.poll(), Trellis.Buffers::new);
        rows.hold(data.start(batches[batch]), steps(batch), width, both);
        blocks(batch).forEach(context, (from, to) -> {
            Trellis.Scratch scratch = scratch();
            trellis.observe(rows, rows.origin + from, rows.origin + to, scratch);
            spareScratch.add(scratch);
        });
        Blocks.of(both ? 2 : 1, 1).forEach(context, (direction, next) -> {
            for (int sequence = batches[batch]; sequence < batches[batch + 1]; sequence++) {
                int first = data.start(sequence) - rows.origin;
                int last = data.end(sequence) - rows.origin - 1;
                if (last >= first && direction == 0) {
                    scores[sequence] = trellis.forward(rows, first, last);
                } else if (last >= first) {
                    trellis.backward(rows, first, last);
                }
            }
        });
        return rows;
    }

    private void smoothBlock(
            Trellis trellis, Trellis.Buffers rows, int from, int to, Counts counts, Receiver receiver) {
        Trellis.Scratch scratch = scratch();
        int step = from;
        while (step < to) {
            int sequence = data.sequenceOf(step);
            int end = Math.min(to, data.end(sequence));
            boolean opens = step == data.start(sequence);
            trellis.smooth(rows, step - rows.origin, end - 1 - rows.origin, opens, scratch, step - from, counts.moves);
            for (int state = 0; opens && state < trellis.k; state++) {
                counts.starts[state] += scratch.posteriors()[(step - from) * trellis.k + state];
            }
            step = end;
        }
        receiver.accept(from, to, scratch.posteriors());
        spareScratch.add(scratch);
    }
}
