package io.latent.sequence;

import static io.latent.kernels.ChainKernels.LANES;

import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shares forward-backward passes over some sequences among lanes and threads. A long sequence is cut into overlapping
 * {@link SequencePiece pieces}. If two of them disagree where they meet, the pass is made again with wider margins; a chain that
 * never forgets is worked whole, in logarithms.
 */
final class Passes {
    private static final int FIRST_MARGIN = 32;
    private static final int LAST_MARGIN = 8192;

    private final Sequences data;
    private final int shortestCut;
    private final Queue<ScaledTrellis> spare = new ConcurrentLinkedQueue<>();
    private int margin = FIRST_MARGIN;
    private List<SequencePiece> pieces;

    /** One pass: what it works from, and where its results go. With no receivers it only runs forward. */
    record Pass(
            Parameters model,
            Emissions.Evidence evidence,
            double[] scores,
            @Nullable Function<Counts, Counts.Receiver> receivers) {
        Counts counts() {
            return new Counts(model.k(), evidence.sums());
        }
    }

    Passes(Sequences data, int k) {
        this.data = data;
        // Longer pieces spend less on margins, until their rows no longer stay in cache.
        shortestCut = k <= 8 ? 2048 : 1024;
        pieces = cut();
    }

    private List<SequencePiece> cut() {
        return SequencePiece.cut(data, Math.max(shortestCut, 8 * margin), margin);
    }

    /** Runs forward alone, and returns each sequence's log-likelihood. */
    double[] score(Parameters model, Context context) {
        double[] scores = new double[data.count()];
        run(new Pass(model, model.emissions.on(data), scores, null), context);
        return scores;
    }

    /** Runs both ways, fills in the scores, and hands each range's posteriors to the receiver that its counts give. */
    Counts smooth(Parameters model, double[] scores, Function<Counts, Counts.Receiver> receivers, Context context) {
        return run(new Pass(model, model.emissions.on(data), scores, receivers), context);
    }

    private Counts run(Pass pass, Context context) {
        while (pass.model.mixes()) {
            Seams seams = new Seams(pieces);
            Counts counts = scaled(pass, seams, context);
            if (seams.agree()) {
                seams.addScores(data, pass.scores);
                return counts;
            }
            // The next pass tries again: that costs little beside logarithms, and its model may forget sooner.
            if (margin == LAST_MARGIN) {
                break;
            }
            margin *= 2;
            pieces = cut();
        }
        return logarithmic(pass, context);
    }

    Counts logarithmic(Pass pass, Context context) {
        return Blocks.of(data.count(), 1)
                .reduce(
                        context,
                        pass::counts,
                        (counts, sequence, next) -> new LogTrellis(pass, data, sequence).run(counts),
                        Counts::merge);
    }

    private Counts scaled(Pass pass, Seams seams, Context context) {
        ScaledTrellis.Packed transitions = ScaledTrellis.Packed.of(pass.model);
        Blocks.StatefulTask<Counts> task = (counts, from, to) -> {
            ScaledTrellis trellis =
                    Objects.requireNonNullElseGet(spare.poll(), () -> new ScaledTrellis(data, pass.model.k()));
            trellis.run(pass, transitions, seams.of(from, to), counts);
            spare.add(trellis);
        };
        return Blocks.of(pieces.size(), LANES).reduce(context, pass::counts, task, Counts::merge);
    }
}
