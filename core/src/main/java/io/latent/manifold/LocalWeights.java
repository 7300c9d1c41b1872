package io.latent.manifold;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.SparseCholesky;
import io.latent.linalg.internal.SymmetricOperator;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** The matrix W - I of locally linear embedding: each row's weights on its neighbours, and then -1 on itself. */
final class LocalWeights {
    // Makes the cost matrix definite. It is the least that stays clear of the rounding of float64.
    private static final double SHIFT = 1e-13;
    // Brings the inverse's eigenvalues, from about 1 up to 1 / SHIFT, into the midst of float32's range.
    private static final double SCALE = 1e-6;

    private final int[][] columns;
    private final double[][] weights;

    LocalWeights(Atlas atlas, int[][] neighborhoods, Context context) {
        columns = new int[neighborhoods.length][];
        weights = new double[neighborhoods.length][];
        Blocks.of(columns.length, 256).forEach(context, (from, to) -> {
            for (int row = from; row < to; row++) {
                columns[row] = Lle.with(neighborhoods[row], row);
                weights[row] = Arrays.copyOf(
                        rebuilding(atlas.rows().row(row), neighborhoods[row], atlas), columns[row].length);
                weights[row][neighborhoods[row].length] = -1;
            }
        });
    }

    /** Returns the weights, which sum to 1, of the combination of neighbours that is nearest to a point. */
    static double[] rebuilding(double[] point, int[] neighbors, Atlas atlas) {
        int k = neighbors.length;
        double[][] offsets = new double[k][];
        DMatrixRMaj gram = new DMatrixRMaj(k, k);
        for (int i = 0; i < k; i++) {
            offsets[i] = atlas.rows().row(neighbors[i]);
            Doubles.addScaled(-1, point, offsets[i]);
            for (int j = 0; j <= i; j++) {
                gram.unsafe_set(i, j, Doubles.dot(offsets[i], offsets[j]));
                gram.unsafe_set(j, i, gram.unsafe_get(i, j));
            }
        }
        CommonOps_DDRM.divide(gram, CommonOps_DDRM.trace(gram) + Double.MIN_NORMAL);
        DMatrixRMaj solution = new DMatrixRMaj(k, 1);
        for (int i = 0; i < k; i++) {
            gram.add(i, i, atlas.options().get(Lle.RIDGE));
            solution.set(i, 1);
        }
        if (!CommonOps_DDRM.solveSPD(gram, solution.copy(), solution)) {
            throw new InvalidInputException("a row's neighbours are linearly dependent: raise the ridge");
        }
        return Doubles.scaled(1 / Doubles.sum(solution.data), solution.data);
    }

    /** Returns y'M y: the squared error with which the weights rebuild one coordinate. */
    double cost(double[] coordinate) {
        double cost = 0;
        for (int row = 0; row < columns.length; row++) {
            double error = 0;
            for (int j = 0; j < columns[row].length; j++) {
                error += weights[row][j] * coordinate[columns[row][j]];
            }
            cost += error * error;
        }
        return cost;
    }

    /** Returns a multiple of the inverse of M on vectors that sum to 0, whose leading eigenvectors are the map. */
    SymmetricOperator inverseCost(Context context) {
        SparseCholesky factor = factorCost(context);
        return new SymmetricOperator() {
            @Override
            public int size() {
                return columns.length;
            }

            @Override
            public int width() {
                return 4;
            }

            @Override
            public void apply(Tile vectors, Tile images) {
                double[][] solved = Tiles.toDoubles(vectors);
                Blocks.of(solved.length, 1).forEach(context, (row, end) -> {
                    centre(solved[row], SCALE);
                    factor.solve(solved[row]);
                    centre(solved[row], 1);
                });
                Tiles.of(solved).copyTo(images);
            }
        };
    }

    private static void centre(double[] values, double scale) {
        double mean = Doubles.sum(values) / values.length;
        for (int i = 0; i < values.length; i++) {
            values[i] = (values[i] - mean) * scale;
        }
    }

    private SparseCholesky factorCost(Context context) {
        int[][] users = users();
        int[][] links = new int[columns.length][];
        double[][] values = new double[columns.length][];
        Blocks.of(links.length, 256).forEach(context, CostRow::new, (sums, from, to) -> {
            for (int row = from; row < to; row++) {
                sums.add(row, SHIFT);
                for (int user : users[row]) {
                    sums.addRow(user, row);
                }
                sums.moveTo(links, values, row);
            }
        });
        return new SparseCholesky(
                links, values, "factoring the weights of " + Words.count(links.length, "row"), context);
    }

    /** Returns, for each column, the rows that have a weight in it. */
    private int[][] users() {
        int[] counts = new int[columns.length];
        for (int[] row : columns) {
            for (int column : row) {
                counts[column]++;
            }
        }
        int[][] users = new int[counts.length][];
        Arrays.setAll(users, column -> new int[counts[column]]);
        for (int row = 0; row < columns.length; row++) {
            for (int column : columns[row]) {
                users[column][--counts[column]] = row;
            }
        }
        return users;
    }

    /** One thread's scratch space for summing a sparse row of M. */
    private final class CostRow {
        // From 1, the place of each column among those met so far.
        private final int[] places = new int[columns.length];
        private final int[] met = new int[columns.length];
        private final double[] sums = new double[columns.length];
        private int count;

        /** Adds a row of weights, times its own weight in a column. */
        void addRow(int row, int column) {
            int own = 0;
            while (columns[row][own] != column) {
                own++;
            }
            for (int j = 0; j < columns[row].length; j++) {
                add(columns[row][j], weights[row][own] * weights[row][j]);
            }
        }

        void add(int column, double value) {
            if (places[column] == 0) {
                met[count] = column;
                sums[count] = 0;
                places[column] = ++count;
            }
            sums[places[column] - 1] += value;
        }

        void moveTo(int[][] links, double[][] values, int row) {
            links[row] = Arrays.copyOf(met, count);
            values[row] = Arrays.copyOf(sums, count);
            while (count > 0) {
                places[met[--count]] = 0;
            }
        }
    }
}
