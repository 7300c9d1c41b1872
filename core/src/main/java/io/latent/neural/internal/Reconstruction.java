package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** An autoencoder's objective: the error of rebuilding each row from a corrupted copy, plus penalties on the code. */
public final class Reconstruction implements Objective {
    // The step of the finite difference that measures how far the code moves with the input.
    private static final float PROBE = 0.05f;
    private static final double RAREST = 1e-6;

    private final Matrix data;
    private final Cells cells;
    private final Penalties penalties;
    private final Feed feed;
    private final Backpropagation encoding;
    private final Backpropagation decoding;
    private final @Nullable Backpropagation probing;
    private final float[] sparsityDeltas;
    private double sparsityLoss;

    /**
     * What keeps an autoencoder from merely copying.
     *
     * @param mask the mean share of a row's cells that are hidden
     * @param noise the standard deviation of the noise on the others
     * @param sparsity the weight of KL(firing rate || a unit's mean activation)
     * @param contraction the weight of the squared norm of the encoder's Jacobian
     */
    public record Penalties(double mask, double noise, double sparsity, double firingRate, double contraction) {
        public static Penalties masking(double share) {
            return new Penalties(share, 0, 0, 0.5, 0);
        }
    }

    public Reconstruction(Codec codec, Penalties penalties, Matrix data, int capacity) {
        this.data = data;
        this.penalties = penalties;
        cells = codec.cells();
        Network encoder = codec.encoder();
        feed = new Feed(cells, encoder.inputs(), capacity);
        encoding = new Backpropagation(encoder, feed.inputs(), null);
        decoding = new Backpropagation(codec.decoder(), encoding.output(), encoding.outputDeltas());
        probing = penalties.contraction > 0
                ? new Backpropagation(encoder, Tile.zeros(capacity, encoder.inputs()), null)
                : null;
        sparsityDeltas = new float[encoder.outputs()];
    }

    @Override
    public List<Term> gradient() {
        List<Term> terms = new ArrayList<>(encoding.gradient());
        terms.addAll(decoding.gradient());
        if (probing != null) {
            terms.addAll(probing.gradient());
        }
        return terms;
    }

    @Override
    public void prepare(Batch batch) {
        // Firing rates are means over the whole batch, so they need a round of their own.
        if (penalties.sparsity > 0) {
            batch.forEachShard((from, to) -> encode(batch, from, to));
            measureFiring(batch.size());
        }
    }

    private void encode(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            feed.load(data, batch.row(slot), slot);
            corrupt(slot, batch.random(slot));
        }
        encoding.forward(from, to);
    }

    private void corrupt(int slot, SplittableRandom random) {
        if (penalties.noise > 0) {
            addNoise(feed.inputs(), slot, penalties.noise, random);
        }
        if (penalties.mask > 0) {
            feed.mask(slot, penalties.mask, random);
        }
    }

    private void addNoise(Tile inputs, int slot, double deviation, SplittableRandom random) {
        for (int column = 0; column < cells.columns(); column++) {
            if (!Float.isNaN(feed.targets().get(slot, column))) {
                inputs.data()[inputs.start(slot) + column] += (float) (deviation * random.nextGaussian());
            }
        }
    }

    private void measureFiring(int rows) {
        double wanted = penalties.firingRate;
        sparsityLoss = 0;
        Arrays.fill(sparsityDeltas, 0);
        Descent.addRows(encoding.output(), rows, sparsityDeltas);
        for (int unit = 0; unit < sparsityDeltas.length; unit++) {
            double rate = Math.max(RAREST, Math.min(1 - RAREST, (double) sparsityDeltas[unit] / rows));
            sparsityLoss += penalties.sparsity
                    * (wanted * Math.log(wanted / rate) + (1 - wanted) * Math.log((1 - wanted) / (1 - rate)));
            sparsityDeltas[unit] = (float) (penalties.sparsity * ((1 - wanted) / (1 - rate) - wanted / rate));
        }
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        if (penalties.sparsity == 0) {
            encode(batch, from, to);
        }
        if (probing != null) {
            probe(probing, batch, from, to);
        }
        decoding.forward(from, to);
        for (int slot = from; slot < to; slot++) {
            batch.setLoss(slot, sparsityLoss + error(slot) + (probing == null ? 0 : contraction(probing, slot)));
        }
        if (batch.learning()) {
            backward(from, to);
        }
    }

    private double error(int slot) {
        return cells.isBounded()
                ? Losses.crossEntropy(decoding.output(), feed.targets(), decoding.outputDeltas(), slot)
                : Losses.squared(decoding.output(), feed.targets(), decoding.outputDeltas(), slot);
    }

    private void probe(Backpropagation probe, Batch batch, int from, int to) {
        feed.inputs().rowRange(from, to).copyTo(probe.input().rowRange(from, to));
        for (int slot = from; slot < to; slot++) {
            addNoise(probe.input(), slot, PROBE, batch.random(slot));
        }
        probe.forward(from, to);
    }

    /** For standard normal e, the mean of |f(x + s e) - f(x)|^2 / s^2 tends to the squared norm of f's Jacobian. */
    private double contraction(Backpropagation probe, int slot) {
        double weight = penalties.contraction / (PROBE * PROBE);
        double squares = 0;
        for (int unit = 0; unit < probe.output().columns(); unit++) {
            double move = probe.output().get(slot, unit) - encoding.output().get(slot, unit);
            squares += move * move;
            probe.outputDeltas().set(slot, unit, (float) (2 * weight * move));
        }
        return weight * squares;
    }

    private void backward(int from, int to) {
        decoding.backward(from, to);
        Tile deltas = encoding.outputDeltas();
        for (int slot = from; penalties.sparsity > 0 && slot < to; slot++) {
            VECTORS.addScaled(1, sparsityDeltas, 0, deltas.data(), deltas.start(slot), deltas.columns());
        }
        if (probing != null) {
            Tiles.addScaled(-1, probing.outputDeltas().rowRange(from, to), deltas.rowRange(from, to));
            probing.backward(from, to);
        }
        encoding.backward(from, to);
    }
}
