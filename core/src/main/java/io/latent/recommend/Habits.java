package io.latent.recommend;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Describes users and items by who chose what, whatever they then thought of it: the choice of a film is evidence of taste
 * (Koren, 2008). An item's traits are its places on the leading singular vectors of the normalised matrix of choices, and a
 * user's are the mean of their items'. A row of features holds the traits, the log of the row's count and a constant.
 *
 * @param traits those of the items, scaled so that the users' have a mean square of 1
 */
record Habits(Tile traits) implements Serializable {
    static final int TRAITS = 16;
    static final int FEATURES = TRAITS + 2;

    private static final int SEARCHED = 32;
    private static final int ROUNDS = 5;
    private static final int ROUNDS_TO_JUDGE = 3;
    private static final int BLOCK = 256;
    // Imagined choices, which keep the rarest rows from taking over the singular vectors.
    private static final int USER_PADDING = 1;
    private static final int ITEM_PADDING = 5;
    private static final float CONSTANT = 10;

    /** Finds the traits by subspace iteration, unless the choices show no more pattern than random ones would. */
    static Optional<Habits> find(Choosers choosers, SplittableRandom random, Context context) {
        SparseMatrix byUser = choosers.byUser();
        if (Math.min(byUser.rows(), byUser.columns()) < 2 * SEARCHED) {
            return Optional.empty();
        }
        double chance = chance(byUser, USER_PADDING) + chance(choosers.byItem(), ITEM_PADDING);
        Tile items = Factors.random(byUser.columns(), SEARCHED, 1, random);
        for (int round = 1; round <= ROUNDS; round++) {
            Tile users = means(byUser, items, USER_PADDING, context);
            items = means(choosers.byItem(), users, ITEM_PADDING, context);
            // The first singular vector is only popularity.
            double second = Math.sqrt(orthonormalise(items, choosers.byItem(), context)[1]);
            if (round == ROUNDS_TO_JUDGE && second < chance) {
                return Optional.empty();
            }
        }
        items.columnRange(TRAITS, items.columns()).fill(0);
        standardise(items, means(byUser, items, USER_PADDING, context));
        return Optional.of(new Habits(items));
    }

    /** Returns one side's part of the largest singular value that random choices would have (Marchenko and Pastur). */
    private static double chance(SparseMatrix cells, int padding) {
        double rows = 0;
        for (int row = 0; row < cells.rows(); row++) {
            rows += 1 - (double) padding / (Together.count(cells, row) + padding);
        }
        return Math.sqrt(rows / cells.entries());
    }

    /** Makes the columns orthonormal under the rows' padded counts, and returns the lengths that their axes had. */
    private static double[] orthonormalise(Tile items, SparseMatrix byItem, Context context) {
        Tile weighted = Factors.zeros(items.rows(), SEARCHED);
        for (int item = 0; item < items.rows(); item++) {
            float weight = (float) Math.sqrt(Together.count(byItem, item) + ITEM_PADDING);
            VECTORS.addScaled(weight, items.data(), items.start(item), weighted.data(), weighted.start(item), SEARCHED);
        }
        Eigenpairs axes = Eigenpairs.of(Factors.gram(weighted, SEARCHED, context));
        double[] lengths = new double[SEARCHED];
        double[][] whiten = new double[SEARCHED][];
        for (int axis = 0; axis < SEARCHED; axis++) {
            lengths[axis] = Math.sqrt(Math.max(1e-6 * axes.values()[0], axes.values()[axis]));
            whiten[axis] = Doubles.scaled(1 / lengths[axis], axes.vectors()[axis]);
        }
        Factors.transform(items, whiten, context);
        return lengths;
    }

    /** Scales a table by what would give the traits of a reference a mean square of 1. */
    private static void standardise(Tile table, Tile reference) {
        double squares = IntStream.range(0, reference.rows())
                .mapToDouble(reference::squaredNorm)
                .sum();
        float factor = (float) Math.sqrt((double) TRAITS * reference.rows() / squares);
        for (int cell = 0; cell < table.data().length; cell++) {
            table.data()[cell] *= factor;
        }
    }

    /** Returns, for each row, the sum of the table's rows that it has met, over their padded count. */
    private static Tile means(SparseMatrix cells, Tile table, int padding, Context context) {
        Tile means = Factors.zeros(cells.rows(), table.columns());
        Blocks.of(cells.rows(), BLOCK).forEach(context, () -> new RowSolver(table), (solver, from, to) -> {
            for (int row = from; row < to; row++) {
                solver.average(cells, row, padding);
                solver.store(means, row);
            }
        });
        return means;
    }

    /** Returns a row of features for each row of choices. */
    Tile ofUsers(SparseMatrix byUser, Context context) {
        return withCounts(means(byUser, traits, USER_PADDING, context), byUser);
    }

    /** Returns one user's features, with no padding. */
    Tile of(History history) {
        return ofUsers(history.cells().select(new int[] {history.row()}), Context.defaults())
                .columnRange(0, FEATURES);
    }

    Tile ofItems(SparseMatrix byItem) {
        return withCounts(standardTraits(), byItem);
    }

    Tile ofItems(Shard items) {
        return withCounts(items.rowsOf(standardTraits()), items.cells);
    }

    private Tile standardTraits() {
        Tile features = Factors.zeros(traits.rows(), traits.columns());
        traits.copyTo(features);
        standardise(features, features);
        return features;
    }

    private static Tile withCounts(Tile features, SparseMatrix cells) {
        for (int row = 0; row < cells.rows(); row++) {
            features.set(row, TRAITS, 2 * (float) Math.log1p(Together.count(cells, row)));
            features.set(row, TRAITS + 1, CONSTANT);
        }
        return features;
    }
}
