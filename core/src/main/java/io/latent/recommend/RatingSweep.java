package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Half a step of a {@link RatingsFit}: improves each row of a shard, and sums what the priors are learnt from.
 *
 * @param prior the biases' prior, with no values
 * @param leanings null if habits are not used
 * @param measures whether the factors' moments are wanted
 */
record RatingSweep(
        Penalties penalties, Biases prior, @Nullable Leanings leanings, boolean measures)
        implements Side.Meeting<RatingSweep.Sums> {
    private static final int BLOCK = 128;

    /** What some rows add to their side's statistics. */
    static final class Sums implements Serializable {
        final double[] squares;
        final double[] doubts;
        final double[] weightedDoubts;
        double squaredError;

        // These are taken over a whole shard, and are empty where they are not wanted.
        double[] biases = {};
        double[][] gram = {};
        double[][] biasesByFeature = {};
        double[][] factorsByFeature = {};

        private Sums(int k) {
            squares = new double[k];
            doubts = new double[k];
            weightedDoubts = new double[k];
        }

        private void add(RowSolver solved, int count) {
            squaredError += solved.squaredError;
            Factors.addSquares(solved.solution, 0, count, squares);
            for (int f = 0; f < doubts.length; f++) {
                doubts[f] += solved.preconditioner[f];
                weightedDoubts[f] += count * solved.preconditioner[f];
            }
        }

        void merge(Sums other) {
            squaredError += other.squaredError;
            Doubles.addScaled(1, other.squares, squares);
            Doubles.addScaled(1, other.doubts, doubts);
            Doubles.addScaled(1, other.weightedDoubts, weightedDoubts);
            Doubles.addScaled(1, other.biases, biases);
            Doubles.addRows(gram, other.gram);
            Doubles.addRows(biasesByFeature, other.biasesByFeature);
            Doubles.addRows(factorsByFeature, other.factorsByFeature);
        }
    }

    @Override
    public Sums on(Shard shard, Shard.Values partners, Context context) {
        Biases biases = prior.over(shard.values.biases());
        Tile features = shard.features;
        Tile expected = null;
        if (leanings != null && features != null) {
            leanings.lean(features, biases);
            expected = leanings.expectedFactors(features, context);
        }
        Sums total = improve(shard, biases, expected, partners, context);
        total.biases = biases.sums(shard.cells);
        if (measures) {
            total.gram = Factors.gram(shard.factors(), penalties.fixed().length, context);
        }
        if (measures && features != null) {
            total.biasesByFeature = Leanings.sums(features, biases);
            total.factorsByFeature = Leanings.sums(features, shard.factors());
        }
        return total;
    }

    private Sums improve(Shard shard, Biases biases, @Nullable Tile expected, Shard.Values partners, Context context) {
        int k = penalties.fixed().length;
        SparseMatrix cells = shard.cells;
        Tile factors = shard.factors();
        Biases others = prior.over(partners.biases());
        Sums[] blocks = new Sums[(cells.rows() + BLOCK - 1) / BLOCK];
        Blocks.of(cells.rows(), BLOCK).forEach(context, () -> new RowSolver(partners.factors()), (solver, from, to) -> {
            Sums sums = new Sums(k);
            for (int row = from; row < to; row++) {
                solver.load(factors, row);
                if (expected != null) {
                    solver.expect(expected, row);
                }
                biases.values[row] = penalties.improve(solver, cells, row, biases, others);
                solver.store(factors, row);
                sums.add(solver, cells.start(row + 1) - cells.start(row));
            }
            blocks[from / BLOCK] = sums;
        });
        Sums total = new Sums(k);
        Arrays.stream(blocks).forEach(total::merge);
        return total;
    }
}
