package io.latent.neural;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.kernels.NeuralKernels;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Backpropagation;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Feed;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Term;
import io.latent.parallel.Context;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Both sides of a GAN, which step at once. The two losses of a made row depend on it through the critic's one logit, so
 * their derivatives differ by a factor, and one backward pass through the critic serves both.
 */
final class Adversaries implements Objective {
    private static final double LAST_NOISE = 0.03;

    private final Matrix data;
    private final int[] rows;
    private final Cells cells;
    private final double firstNoise;
    private final double rowsInAll;
    private final Feed feed;
    private final Backpropagation making;
    private final Backpropagation onReal;
    private final Backpropagation onMade;
    private final Tile madeDeltas;
    private long rowsSeen;
    private float noise;

    /** The two networks. Where cells are bounded, the generator gives their logits. */
    record Players(Cells cells, Network generator, Network critic) {
        Matrix sample(int count, long seed, Context context) {
            Inference.requireCount(count);
            return Inference.generate(cells, generator, count, Inference.noise(seed), context);
        }
    }

    Adversaries(Players players, Matrix data, int[] rows, int capacity, double firstNoise, int epochs) {
        this.data = data;
        this.rows = rows;
        this.firstNoise = firstNoise;
        cells = players.cells;
        rowsInAll = (double) epochs * rows.length;
        feed = new Feed(cells, cells.columns(), capacity);
        madeDeltas = Tile.zeros(capacity, cells.columns());
        Network generator = players.generator.endingIn(cells.isBounded() ? Activation.SIGMOID : Activation.LINEAR);
        making = new Backpropagation(generator, Tile.zeros(capacity, generator.inputs()), null);
        onReal = new Backpropagation(players.critic, feed.inputs(), null);
        onMade = new Backpropagation(players.critic, Tile.zeros(capacity, cells.columns()), madeDeltas);
    }

    @Override
    public List<Term> gradient() {
        return Stream.of(making, onReal, onMade)
                .flatMap(pass -> pass.gradient().stream())
                .toList();
    }

    @Override
    public void prepare(Batch batch) {
        noise = (float) (firstNoise * Math.pow(LAST_NOISE, rowsSeen / rowsInAll));
        rowsSeen += batch.size();
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        show(batch, from, to);
        for (int slot = from; slot < to; slot++) {
            double real = doubt(onReal.output().get(slot, 0));
            double made = doubt(-onMade.output().get(slot, 0));
            batch.setLoss(slot, -Math.log((1 - real) * (1 - made)));
            onReal.outputDeltas().set(slot, 0, (float) -real);
            onMade.outputDeltas().set(slot, 0, (float) made);
        }
        onReal.backward(from, to);
        onMade.backward(from, to);
        Tile deltas = making.outputDeltas();
        deltas.rowRange(from, to).fill(0);
        for (int slot = from; slot < to; slot++) {
            // By the logit, the critic's loss has derivative D, and the generator's has D - 1.
            float believed = onMade.outputDeltas().get(slot, 0);
            int at = deltas.start(slot);
            VECTORS.addScaled((believed - 1) / believed, madeDeltas.data(), at, deltas.data(), at, deltas.columns());
        }
        making.backward(from, to);
    }

    /** Returns 1 - sigmoid(logit), which is never quite 0 or 1. */
    private static double doubt(float logit) {
        return 1 / (1 + Math.exp(Math.max(-NeuralKernels.LARGEST_LOGIT, Math.min(NeuralKernels.LARGEST_LOGIT, logit))));
    }

    /** Puts real rows and made rows before the critic. */
    private void show(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            feed.load(data, rows[batch.row(slot)], slot);
            blur(feed.inputs(), slot, batch.random(slot));
            Inference.fillNormal(making.input(), slot, batch.random(slot));
        }
        making.forward(from, to);
        Tile made = onMade.input();
        for (int slot = from; slot < to; slot++) {
            int at = made.start(slot);
            VECTORS.shiftAndScale(making.output().data(), at, cells.centre(), 1, made.data(), at, made.columns());
            blur(made, slot, batch.random(slot));
        }
        onReal.forward(from, to);
        onMade.forward(from, to);
    }

    /** Adds the sum of four uniform numbers to each cell: nearly Gaussian, and several times as quick to draw. */
    private void blur(Tile tile, int slot, SplittableRandom random) {
        float scale = noise * (float) Math.sqrt(3) / (1 << 16);
        float[] cells = tile.data();
        for (int at = tile.start(slot); at < tile.start(slot + 1); at++) {
            long bits = random.nextLong();
            cells[at] += scale * ((short) bits + (short) (bits >> 16) + (short) (bits >> 32) + (short) (bits >> 48));
        }
    }
}
