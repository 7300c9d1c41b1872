package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.model.Options;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Stochastic gradient descent on an {@link Objective}. A whole gradient is never stored: each slice of it is formed, used
 * and packed into the next step's operands while it is in cache.
 */
public final class Descent implements Learner {
    /** The share of its last direction that a step usually keeps. */
    public static final double USUAL_MOMENTUM = 0.9;

    private static final int CELLS_PER_SLICE = 12 * 1024;

    private final Objective objective;
    private final Map<Weights, Updater> updaters = new LinkedHashMap<>();
    private final Map<Tile, Panels> operands = new LinkedHashMap<>();
    private final List<Slice> slices = new ArrayList<>();
    private final List<float[]> gradients = new ArrayList<>();

    /** Some rows of a matrix, which one thread updates. */
    private record Slice(Weights weights, Updater updater, List<Term> terms, int firstRow, Tile values) {
        int cells() {
            return values.rows() * values.columns();
        }
    }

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
            Tile left = term.left();
            if (left != null) {
                operands.putIfAbsent(left, Panels.create());
                operands.putIfAbsent(term.right(), Panels.create());
            }
        }
        byWeights.forEach((weights, terms) -> {
            double decay = terms.get(0).left() == null ? 0 : options.get(Training.WEIGHT_DECAY);
            Updater updater = new Updater(weights, options.get(Training.OPTIMISER), momentum, decay);
            updaters.put(weights, updater);
            slice(weights, updater, terms);
        });
        // The small slices come last, to even out the threads' shares.
        slices.sort(Comparator.comparingInt(Slice::cells).reversed());
    }

    private void slice(Weights weights, Updater updater, List<Term> terms) {
        Tile all = weights.values();
        int height = Panels.roundUp(Math.max(1, CELLS_PER_SLICE / all.columns()));
        for (int top = 0; top < all.rows(); top += height) {
            slices.add(new Slice(weights, updater, terms, top, all.rowRange(top, Math.min(all.rows(), top + height))));
        }
    }

    @Override
    public double learn(Batch batch, double rate) {
        objective.prepare(batch);
        operands.forEach((tile, panels) -> panels.reshape(batch.size(), tile.columns()));
        batch.forEachShard((from, to) -> {
            objective.evaluate(batch, from, to);
            operands.forEach((tile, panels) -> panels.packRows(from, tile.rowRange(from, to)));
        });
        while (gradients.size() < batch.team().size()) {
            gradients.add(new float[slices.get(0).cells()]);
        }
        updaters.values().forEach(updater -> updater.begin(rate, batch.size()));
        batch.team().run(slices.size(), (member, i) -> update(slices.get(i), batch.size(), gradients.get(member)));
        return batch.totalLoss();
    }

    private void update(Slice slice, int rows, float[] cells) {
        Tile gradient = Tile.of(cells, slice.values.rows(), slice.values.columns());
        gradient.fill(0);
        for (Term term : slice.terms) {
            Tile left = term.left();
            if (left == null) {
                addRows(term.right(), rows, cells);
            } else {
                packed(term.right()).transposeMultiplyAdd(packed(left), slice.firstRow, gradient);
            }
        }
        slice.updater.apply(cells, slice.values.offset(), slice.cells());
        slice.weights.repack(slice.firstRow, slice.values);
    }

    private Panels packed(Tile operand) {
        return Objects.requireNonNull(operands.get(operand));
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
