package io.latent.energy;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Feed;
import io.latent.neural.internal.Inference;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** States of a machine, one in each slot, and the moves of block Gibbs sampling. Threads may move different slots. */
final class Chains {
    /** The visible units: a state, means or natural parameters, as the last move left them. NaN where missing. */
    final Tile visible;
    /** The visible state less its centre, and 0 where it is missing. */
    final Tile centred;
    /** The hidden units' probabilities. */
    final Tile hidden;
    /** The hidden units' logits, or a state that was drawn for them. */
    final Tile work;

    private final Machine machine;
    private final VisibleUnits units;

    Chains(Machine machine, int capacity) {
        this.machine = machine;
        units = machine.visible();
        visible = Tile.zeros(capacity, units.units());
        centred = Tile.zeros(capacity, units.units());
        hidden = Tile.zeros(capacity, machine.hidden());
        work = Tile.zeros(capacity, machine.hidden());
    }

    /** Loads blocks of the data into chains, whose first slot holds the first row, and hands each to a task. */
    static void forEachBlock(Machine machine, Matrix data, Context context, Blocks.StatefulTask<Chains> task) {
        machine.visible().requireUsable(data, context);
        Supplier<Chains> scratch = () -> new Chains(machine, Math.min(Inference.BLOCK, data.rows()));
        Blocks.of(data.rows(), Inference.BLOCK).forEach(context, scratch, (chains, from, to) -> {
            for (int row = from; row < to; row++) {
                machine.visible().load(data, row, chains.visible, row - from);
            }
            task.run(chains, from, to);
        });
    }

    /** Finds the hidden logits and probabilities of the visible states. */
    void infer(int from, int to) {
        for (int slot = from; slot < to; slot++) {
            int at = visible.start(slot);
            VECTORS.shiftAndScale(visible.data(), at, units.centre(), 1, centred.data(), at, visible.columns());
            fillGaps(visible, slot, centred, 0);
        }
        machine.up().sum(centred, work, from, to);
        for (int slot = from; slot < to; slot++) {
            NEURAL.sigmoid(work.data(), work.start(slot), hidden.data(), hidden.start(slot), hidden.columns());
        }
    }

    /** Sets a row of the target to a value wherever that row of the pattern is missing. */
    static void fillGaps(Tile pattern, int slot, Tile target, float value) {
        if (Feed.hasGaps(pattern, slot)) {
            for (int unit = 0; unit < pattern.columns(); unit++) {
                target.set(slot, unit, Float.isNaN(pattern.get(slot, unit)) ? value : target.get(slot, unit));
            }
        }
    }

    void drawHidden(int slot, SplittableRandom random) {
        BernoulliUnits.flip(hidden, work, slot, random);
    }

    /** Sets the visible units to their means, given values of the hidden ones. */
    void expectVisible(Tile hiddenValues, int from, int to) {
        machine.down().sum(hiddenValues, visible, from, to);
        for (int slot = from; slot < to; slot++) {
            units.expect(visible, slot);
        }
    }

    /** Draws the first so many visible states from the independent units that match the data. */
    void drawBaseline(int count, SplittableRandom random) {
        float[] baseline = units.baseline();
        for (int slot = 0; slot < count; slot++) {
            System.arraycopy(baseline, 0, visible.data(), visible.start(slot), baseline.length);
            units.expect(visible, slot);
        }
        drawVisible(count, random);
    }

    /** Takes the first so many visible states through some steps of Gibbs sampling. */
    void run(int count, int steps, SplittableRandom random, Context context) {
        for (int step = 0; step < steps; step++) {
            context.checkCancelled();
            infer(0, count);
            for (int slot = 0; slot < count; slot++) {
                drawHidden(slot, random);
            }
            expectVisible(work, 0, count);
            drawVisible(count, random);
        }
    }

    /** Replaces the first so many rows of visible means by states. */
    void drawVisible(int count, SplittableRandom random) {
        for (int slot = 0; slot < count; slot++) {
            units.draw(visible, slot, random);
        }
    }

    /** Returns minus the free energy of the observed units, once {@link #infer} has run. */
    double logWeight(int slot) {
        double sum =
                NEURAL.softplusSum(work.data(), work.start(slot), hidden.data(), hidden.start(slot), work.columns());
        float[] bias = machine.visibleBias();
        for (int unit = 0; unit < bias.length; unit++) {
            float value = visible.get(slot, unit);
            sum += Float.isNaN(value)
                    ? 0
                    : (double) bias[unit] * value + units.logCarrier(value) + units.logJacobian(unit);
        }
        return sum;
    }
}
