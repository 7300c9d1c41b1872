package io.latent.neural;

import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Backpropagation;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.Feed;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Term;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A VAE's objective: minus the ELBO, with one code drawn for each row as mean + deviation x noise. */
final class LowerBound implements Objective {
    private static final double LARGEST_LOG_VARIANCE = 20;

    private final Matrix data;
    private final Likelihood likelihood;
    private final double beta;
    private final int width;
    private final Feed feed;
    private final Backpropagation encoding;
    private final Backpropagation decoding;
    private final Tile codeDeltas;
    private final Tile spreadDeltas;

    LowerBound(Codec codec, Likelihood likelihood, double beta, Matrix data, int capacity) {
        this.data = data;
        this.likelihood = likelihood;
        this.beta = beta;
        width = codec.codeWidth();
        feed = new Feed(codec.cells(), codec.encoder().inputs(), capacity);
        encoding = new Backpropagation(codec.encoder(), feed.inputs(), null);
        codeDeltas = Tile.zeros(capacity, width);
        decoding = new Backpropagation(codec.decoder(), Tile.zeros(capacity, width), codeDeltas);
        spreadDeltas = Tile.zeros(capacity, data.columns());
    }

    /** Returns the log-variance of a unit of the code, from the encoder's outputs. */
    static double logVariance(Tile outputs, int slot, int unit) {
        float output = outputs.get(slot, outputs.columns() / 2 + unit);
        return Math.abs(output) > LARGEST_LOG_VARIANCE ? Math.copySign(LARGEST_LOG_VARIANCE, output) : output;
    }

    @Override
    public List<Term> gradient() {
        return Stream.of(encoding.gradient(), decoding.gradient(), likelihood.gradient(spreadDeltas))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void prepare(Batch batch) {
        likelihood.refresh();
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            feed.load(data, batch.row(slot), slot);
        }
        encoding.forward(from, to);
        for (int slot = from; slot < to; slot++) {
            batch.setLoss(slot, drawCode(slot, batch.random(slot)));
        }
        decoding.forward(from, to);
        for (int slot = from; slot < to; slot++) {
            batch.addLoss(slot, likelihood.loss(decoding.output(), feed.targets(), decoding.outputDeltas(), slot));
            likelihood.spreadDeltas(decoding.output(), feed.targets(), spreadDeltas, slot);
        }
        if (batch.learning()) {
            decoding.backward(from, to);
            for (int slot = from; slot < to; slot++) {
                passThroughDraw(slot);
            }
            encoding.backward(from, to);
        }
    }

    /** Draws a code, and returns the KL term, whose derivatives it writes. */
    private double drawCode(int slot, SplittableRandom random) {
        Tile deltas = encoding.outputDeltas();
        double divergence = 0;
        for (int unit = 0; unit < width; unit++) {
            double mean = encoding.output().get(slot, unit);
            double logVariance = logVariance(encoding.output(), slot, unit);
            double deviation = Math.exp(0.5 * logVariance);
            decoding.input().set(slot, unit, (float) (mean + deviation * random.nextGaussian()));
            divergence += 0.5 * (mean * mean + deviation * deviation - 1 - logVariance);
            deltas.set(slot, unit, (float) (beta * mean));
            deltas.set(slot, width + unit, (float) (beta * 0.5 * (deviation * deviation - 1)));
        }
        return beta * divergence;
    }

    private void passThroughDraw(int slot) {
        float[] deltas = encoding.outputDeltas().data();
        int at = encoding.outputDeltas().start(slot);
        for (int unit = 0; unit < width; unit++) {
            float noise = decoding.input().get(slot, unit) - encoding.output().get(slot, unit);
            deltas[at + unit] += codeDeltas.get(slot, unit);
            deltas[at + width + unit] += 0.5f * noise * codeDeltas.get(slot, unit);
        }
    }
}
