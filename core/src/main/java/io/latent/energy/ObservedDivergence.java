package io.latent.energy;

import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import io.latent.model.Options;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Entries;
import io.latent.neural.internal.EntryDescent;
import io.latent.neural.internal.Learner;
import io.latent.neural.internal.Losses;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Term;
import io.latent.neural.internal.Weights;
import java.util.List;
import java.util.SplittableRandom;

/** Contrastive divergence for {@link Rbm#fitObserved}, which meets only the softmax groups of a row's stored entries. */
final class ObservedDivergence implements Objective {
    private final Machine machine;
    private final CategoricalUnits units;
    private final SparseMatrix data;
    private final int steps;
    private final Entries given;
    private final Entries drawn;
    private final Tile positive;
    private final Tile negative;
    private final Tile states;
    private final Tile hiddenDeltas;
    private final Tile levels;

    ObservedDivergence(Machine machine, CategoricalUnits units, SparseMatrix data, int steps, int capacity) {
        this.machine = machine;
        this.units = units;
        this.data = data;
        this.steps = steps;
        given = new Entries(capacity);
        drawn = new Entries(capacity);
        positive = Tile.zeros(capacity, machine.hidden());
        negative = Tile.zeros(capacity, machine.hidden());
        states = Tile.zeros(capacity, machine.hidden());
        hiddenDeltas = Tile.zeros(capacity, machine.hidden());
        levels = Tile.zeros(capacity, CategoricalUnits.MOST_LEVELS);
    }

    Learner learner(Options options) {
        Weights weights = machine.up().weights();
        Weights bias = machine.down().bias();
        return new EntryDescent(
                this,
                List.of(
                        new EntryDescent.SparseTerm(weights, given, positive),
                        new EntryDescent.SparseTerm(weights, drawn, negative),
                        new EntryDescent.SparseTerm(bias, given, null),
                        new EntryDescent.SparseTerm(bias, drawn, null)),
                options);
    }

    /** Leaves the machine with biases for hidden units that are not centred. */
    void finish() {
        float[] bias = machine.visibleBias();
        Tile weights = machine.weights();
        for (int unit = 0; unit < bias.length; unit++) {
            bias[unit] -= 0.5f * VECTORS.sum(weights.data(), weights.start(unit), weights.columns());
        }
        machine.up().weights().repack();
    }

    /** Writes the hidden probabilities of a row's stored entries. */
    static void infer(Machine machine, CategoricalUnits units, SparseMatrix data, int row, float[] into, int at) {
        System.arraycopy(machine.hiddenBias(), 0, into, at, machine.hidden());
        for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
            machine.excite(units.unitOf(data.value(entry), row, data.index(entry)), 1, into, at);
        }
        NEURAL.sigmoid(into, at, into, at, machine.hidden());
    }

    /** Writes the probabilities of a column's levels, given values of the hidden units. */
    static void predict(Machine machine, int column, float[] hidden, int from, float[] into, int at) {
        int first = machine.visible().firstUnit(column);
        int count = machine.visible().firstUnit(column + 1) - first;
        for (int level = 0; level < count; level++) {
            into[at + level] = machine.visibleBias()[first + level] + machine.weigh(first + level, hidden, from);
        }
        Losses.normalise(into, at, count);
    }

    @Override
    public List<Term> gradient() {
        return List.of(Term.ofBias(machine.up().bias(), hiddenDeltas));
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            int row = batch.row(slot);
            given.clear(slot);
            for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
                given.add(slot, units.unitOf(data.value(entry), row, data.index(entry)), -1);
            }
            infer(machine, units, data, row, positive.data(), positive.start(slot));
            for (int step = 0; step < steps; step++) {
                BernoulliUnits.flip(step == 0 ? positive : negative, states, slot, batch.random(slot));
                batch.setLoss(slot, advance(row, slot, batch.random(slot)));
            }
            centre(positive, slot);
            centre(negative, slot);
            for (int at = positive.start(slot); at < positive.start(slot + 1); at++) {
                hiddenDeltas.data()[at] = negative.data()[at] - positive.data()[at];
            }
        }
    }

    /** Draws the row's entries and infers from them, and returns how many of them are expected to be wrong. */
    private double advance(int row, int slot, SplittableRandom random) {
        int at = negative.start(slot);
        int first = levels.start(slot);
        double wrong = 0;
        centre(states, slot);
        drawn.clear(slot);
        for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
            int column = data.index(entry);
            int offset = units.firstUnit(column) - first;
            predict(machine, column, states.data(), at, levels.data(), first);
            int place = CategoricalUnits.pick(levels.data(), first, units.firstUnit(column + 1) - offset, random);
            drawn.add(slot, place + offset, 1);
            wrong += 1 - levels.data()[units.unitOf(data.value(entry), row, column) - offset];
        }
        System.arraycopy(machine.hiddenBias(), 0, negative.data(), at, machine.hidden());
        drawn.addRows(slot, machine.up().weights(), negative);
        NEURAL.sigmoid(negative.data(), at, negative.data(), at, machine.hidden());
        return wrong;
    }

    private static void centre(Tile hidden, int slot) {
        for (int at = hidden.start(slot); at < hidden.start(slot + 1); at++) {
            hidden.data()[at] -= 0.5f;
        }
    }
}
