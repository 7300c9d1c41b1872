package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import io.latent.model.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@link Descent} on an objective that touches few rows of its matrices. Only those rows are updated, with their moments
 * and their decay, so a step's cost does not depend on how many others there are. Packed copies are not kept up to date.
 */
public final class EntryDescent implements Learner {
    private static final int ROWS_PER_JOB = 64;

    private final Descent dense;
    private final List<Target> targets = new ArrayList<>();

    /**
     * A part of a gradient, as a {@link Term} is.
     *
     * @param right null for a bias, each of whose cells then counts as a row
     */
    public record SparseTerm(
            Weights weights, Entries left, @Nullable Tile right) {}

    /** Takes an objective, and the terms of its gradient that are sparse. */
    public EntryDescent(Objective objective, List<SparseTerm> terms, Options options) {
        dense = new Descent(objective, options);
        terms.stream()
                .collect(Collectors.groupingBy(SparseTerm::weights, LinkedHashMap::new, Collectors.toList()))
                .forEach((weights, own) -> targets.add(new Target(weights, own, options)));
    }

    @Override
    public double learn(Batch batch, double rate) {
        double loss = dense.learn(batch, rate);
        batch.team().run(targets.size(), (member, i) -> targets.get(i).gather(batch.size()));
        for (Target target : targets) {
            target.update(batch, rate);
        }
        return loss;
    }

    @Override
    public double judge(Batch batch) {
        return dense.judge(batch);
    }

    @Override
    public List<Weights> weights() {
        return Stream.concat(dense.weights().stream(), targets.stream().map(target -> target.weights))
                .toList();
    }

    /** One matrix, with a linked list of the batch's entries for each of its rows. */
    private static final class Target {
        private static final int NONE = -1;

        private final Weights weights;
        private final List<SparseTerm> terms;
        private final Updater updater;
        private final int width;
        private final int[] heads;
        private final int[] touched;
        private final List<float[]> gradients = new ArrayList<>();
        private int touchedCount;
        private int[] next = new int[0];
        // Each entry's slot times the number of terms, plus its term.
        private int[] sources = new int[0];
        private float[] factors = new float[0];

        Target(Weights weights, List<SparseTerm> terms, Options options) {
            this.weights = weights;
            this.terms = terms;
            boolean bias = terms.get(0).right == null;
            double decay = bias ? 0 : options.get(Training.WEIGHT_DECAY);
            updater =
                    new Updater(weights.cells().length, options.get(Training.OPTIMISER), Descent.USUAL_MOMENTUM, decay);
            width = bias ? 1 : weights.values().columns();
            heads = new int[weights.cells().length / width];
            touched = new int[heads.length + 1];
            Arrays.fill(heads, NONE);
        }

        void gather(int slots) {
            touchedCount = 0;
            int entries = 0;
            for (int slot = 0; slot < slots; slot++) {
                for (int term = 0; term < terms.size(); term++) {
                    entries = link(term, slot, entries);
                }
            }
        }

        /** Lists one slot's entries from a place on, and returns the next place. */
        private int link(int term, int slot, int first) {
            Entries left = terms.get(term).left;
            int count = left.counts[slot];
            reserve(first + count);
            for (int i = 0; i < count; i++) {
                int row = left.rows[slot][i];
                touched[touchedCount] = row;
                touchedCount += heads[row] == NONE ? 1 : 0;
                next[first + i] = heads[row];
                heads[row] = first + i;
            }
            Arrays.fill(sources, first, first + count, slot * terms.size() + term);
            System.arraycopy(left.factors[slot], 0, factors, first, count);
            return first + count;
        }

        private void reserve(int entries) {
            if (entries > next.length) {
                next = Arrays.copyOf(next, 2 * entries);
                sources = Arrays.copyOf(sources, next.length);
                factors = Arrays.copyOf(factors, next.length);
            }
        }

        void update(Batch batch, double rate) {
            while (gradients.size() < batch.team().size()) {
                gradients.add(new float[width]);
            }
            updater.begin(rate, batch.size());
            batch.team().run((touchedCount + ROWS_PER_JOB - 1) / ROWS_PER_JOB, (member, job) -> {
                for (int i = job * ROWS_PER_JOB; i < Math.min(touchedCount, (job + 1) * ROWS_PER_JOB); i++) {
                    updateRow(touched[i], gradients.get(member));
                }
            });
        }

        private void updateRow(int row, float[] gradient) {
            Arrays.fill(gradient, 0);
            for (int entry = heads[row]; entry != NONE; entry = next[entry]) {
                Tile right = terms.get(sources[entry] % terms.size()).right;
                if (right == null) {
                    gradient[0] += factors[entry];
                } else {
                    int from = right.start(sources[entry] / terms.size());
                    VECTORS.addScaled(factors[entry], right.data(), from, gradient, 0, width);
                }
            }
            heads[row] = NONE;
            updater.apply(gradient, weights.cells(), row * width, row * width, width);
        }
    }
}
