package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.model.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Stochastic gradient descent on an {@link Objective}. A whole gradient is never stored: each block of it is formed, and
 * applied to the packed weights that the next step will read, while it is in cache.
 */
public final class Descent implements Learner {
    /** The share of its last direction that a step usually keeps. */
    public static final double USUAL_MOMENTUM = 0.9;

    private static final int CELLS_PER_SLICE = 12 * 1024;

    private final Objective objective;
    private final Map<Weights, Updater> updaters = new LinkedHashMap<>();
    private final IdentityHashMap<Tile, Panels> operands = new IdentityHashMap<>();
    private final List<Slice> slices = new ArrayList<>();

    /** Some cells that one thread updates, given the number of rows in the batch. */
    private record Slice(int cells, IntConsumer update) {}

    public Descent(Objective objective, Options options) {
        this(objective, options, USUAL_MOMENTUM);
    }

    public Descent(Objective objective, Options options, double momentum) {
        this.objective = objective;
        Map<Weights, List<Term>> byWeights = new LinkedHashMap<>();
        for (Term term : objective.gradient()) {
            byWeights
                    .computeIfAbsent(term.weights(), weights -> new ArrayList<>())
                    .add(term);
        }
        byWeights.forEach((weights, terms) -> {
            boolean bias = terms.get(0).left() == null;
            int cells =
                    weights.values().rows() * Panels.roundUp(weights.values().columns());
            double decay = bias ? 0 : options.get(Training.WEIGHT_DECAY);
            Updater updater = new Updater(cells, options.get(Training.OPTIMISER), momentum, decay);
            updaters.put(weights, updater);
            if (bias) {
                addBias(weights.cells(), updater, terms);
            } else {
                addMatrix(weights, updater, terms);
            }
        });
        // The small slices come last, to even out the threads' shares.
        slices.sort(Comparator.comparingInt(Slice::cells).reversed());
    }

    private void addBias(float[] bias, Updater updater, List<Term> terms) {
        float[] gradient = new float[bias.length];
        slices.add(new Slice(bias.length, rows -> {
            Arrays.fill(gradient, 0);
            terms.forEach(term -> addRows(term.right(), rows, gradient));
            updater.apply(gradient, bias, 0, 0, bias.length);
        }));
    }

    private void addMatrix(Weights weights, Updater updater, List<Term> terms) {
        List<Panels.Product> gradient = terms.stream()
                .map(term -> new Panels.Product(packed(Objects.requireNonNull(term.left())), packed(term.right())))
                .toList();
        Tile all = weights.values();
        int height = Panels.roundUp(Math.max(1, CELLS_PER_SLICE / all.columns()));
        for (int top = 0; top < all.rows(); top += height) {
            int from = top;
            int to = Math.min(all.rows(), top + height);
            slices.add(new Slice((to - from) * all.columns(), rows -> weights.revise(from, to, gradient, updater)));
        }
    }

    private Panels packed(Tile operand) {
        return operands.computeIfAbsent(operand, tile -> Panels.create());
    }

    @Override
    public double learn(Batch batch, double rate) {
        objective.prepare(batch);
        operands.forEach((tile, panels) -> panels.reshape(batch.size(), tile.columns()));
        batch.forEachShard((from, to) -> {
            objective.evaluate(batch, from, to);
            operands.forEach((tile, panels) -> panels.packRows(from, tile.rowRange(from, to)));
        });
        updaters.values().forEach(updater -> updater.begin(rate, batch.size()));
        batch.team().run(slices.size(), (member, i) -> slices.get(i).update.accept(batch.size()));
        return batch.totalLoss();
    }

    /** Adds up the first so many rows of a tile. */
    static void addRows(Tile tile, int rows, float[] sums) {
        for (int row = 0; row < rows; row++) {
            VECTORS.addScaled(1, tile.data(), tile.start(row), sums, 0, tile.columns());
        }
    }

    @Override
    public double judge(Batch batch) {
        objective.prepare(batch);
        batch.forEachShard((from, to) -> objective.evaluate(batch, from, to));
        return batch.totalLoss();
    }

    @Override
    public List<Weights> weights() {
        return List.copyOf(updaters.keySet());
    }
}
