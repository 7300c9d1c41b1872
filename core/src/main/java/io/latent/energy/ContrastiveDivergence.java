package io.latent.energy;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Losses;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Term;
import java.util.Arrays;
import java.util.List;

/**
 * The gradient of an RBM's negative log-likelihood: the model's statistics less the data's. The model's come from a few
 * steps of Gibbs sampling, which start at the data (Hinton, 2002) or go on from the last batch's (Tieleman, 2008).
 *
 * <p>Both layers are centred on their means (Montavon and Müller, 2012), which changes no distribution but makes the
 * gradient far better conditioned. A row with gaps has a machine of its own, without those units.
 */
final class ContrastiveDivergence implements Objective {
    // The hidden means and the reported error change slowly, and are worked out on one step in so many.
    private static final int STEPS_PER_SURVEY = 8;
    private static final float DRIFT = 0.1f;

    private final Machine machine;
    private final Matrix data;
    private final int steps;
    private final boolean persistent;
    private final Chains positive;
    private final Chains negative;
    private final Tile positiveSide;
    private final Tile negativeSide;
    private final Tile visibleDeltas;
    private final Tile hiddenDeltas;
    private final float[] hiddenCentre;
    private long batches;
    private int lastSize;

    ContrastiveDivergence(Machine machine, Matrix data, int steps, boolean persistent, int capacity) {
        this.machine = machine;
        this.data = data;
        this.steps = steps;
        this.persistent = persistent;
        positive = new Chains(machine, capacity);
        negative = new Chains(machine, capacity);
        positiveSide = Tile.zeros(capacity, machine.hidden());
        negativeSide = Tile.zeros(capacity, machine.hidden());
        visibleDeltas = Tile.zeros(capacity, machine.visible().units());
        hiddenDeltas = Tile.zeros(capacity, machine.hidden());
        hiddenCentre = new float[machine.hidden()];
        Arrays.fill(hiddenCentre, 0.5f);
        negative.hidden.fill(0.5f);
    }

    @Override
    public List<Term> gradient() {
        return List.of(
                new Term(machine.up().weights(), positive.centred, positiveSide),
                new Term(machine.up().weights(), negative.centred, negativeSide),
                Term.ofBias(machine.down().bias(), visibleDeltas),
                Term.ofBias(machine.up().bias(), hiddenDeltas));
    }

    @Override
    public void prepare(Batch batch) {
        if (batches++ % STEPS_PER_SURVEY == 1) {
            float[] moves = new float[hiddenCentre.length];
            VECTORS.addScaled(-DRIFT, hiddenCentre, 0, moves, 0, moves.length);
            for (int slot = 0; slot < lastSize; slot++) {
                Tile hidden = positive.hidden;
                VECTORS.addScaled(DRIFT / lastSize, hidden.data(), hidden.start(slot), moves, 0, moves.length);
            }
            moveCentre(moves, 1);
        }
        lastSize = batch.size();
    }

    /** Moves the hidden centre by a multiple of a vector, and the visible biases so that the distribution stays. */
    private void moveCentre(float[] moves, float factor) {
        float[] bias = machine.visibleBias();
        for (int unit = 0; unit < bias.length; unit++) {
            bias[unit] += factor * machine.weigh(unit, moves, 0);
        }
        VECTORS.addScaled(factor, moves, 0, hiddenCentre, 0, moves.length);
    }

    /** Leaves the machine with biases for hidden units that are not centred. */
    void finish() {
        moveCentre(hiddenCentre, -1);
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            machine.visible().load(data, batch.row(slot), positive.visible, slot);
        }
        positive.infer(from, to);
        if (batches % STEPS_PER_SURVEY == 1) {
            measureError(batch, from, to);
        }
        if (!persistent) {
            positive.hidden.rowRange(from, to).copyTo(negative.hidden.rowRange(from, to));
        }
        for (int step = 0; step < steps; step++) {
            advance(batch, from, to);
        }
        for (int slot = from; slot < to; slot++) {
            centre(positive.hidden, -1, positiveSide, slot);
            centre(negative.hidden, 1, negativeSide, slot);
            subtract(negative.centred, positive.centred, visibleDeltas, slot);
            subtract(negative.hidden, positive.hidden, hiddenDeltas, slot);
        }
    }

    /** Sets each slot's loss, which stands until the next survey, to its squared error of reconstruction. */
    private void measureError(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            centre(positive.hidden, 1, negative.work, slot);
        }
        negative.expectVisible(negative.work, from, to);
        for (int slot = from; slot < to; slot++) {
            batch.setLoss(slot, 2 * Losses.squared(negative.visible, positive.visible, visibleDeltas, slot));
        }
    }

    private void advance(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            negative.drawHidden(slot, batch.random(slot));
            centre(negative.work, 1, negative.work, slot);
        }
        negative.expectVisible(negative.work, from, to);
        for (int slot = from; slot < to; slot++) {
            machine.visible().draw(negative.visible, slot, batch.random(slot));
            Chains.fillGaps(positive.visible, slot, negative.visible, Float.NaN);
        }
        negative.infer(from, to);
    }

    private void centre(Tile hidden, float sign, Tile into, int slot) {
        int at = hidden.start(slot);
        VECTORS.shiftAndScale(hidden.data(), at, hiddenCentre, sign, into.data(), at, hiddenCentre.length);
    }

    private static void subtract(Tile from, Tile taken, Tile into, int slot) {
        int at = into.start(slot);
        System.arraycopy(from.data(), at, into.data(), at, into.columns());
        VECTORS.addScaled(-1, taken.data(), at, into.data(), at, into.columns());
    }
}
