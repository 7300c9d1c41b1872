package io.latent.recommend;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.kernels.FactorKernels;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Tables with a row of k factors for each user or item, padded with zeros to the kernels' width. */
final class Factors {
    private static final int BLOCK = 256;

    private Factors() {}

    static Tile zeros(int rows, int k) {
        double cells = (double) rows * FactorKernels.padded(k);
        String job = "a table of " + Words.count(k, "factor") + " for " + Words.count(rows, "row");
        Memory.require(8 * cells, job);
        if (cells > Integer.MAX_VALUE - 8) {
            throw InvalidInputException.of("%s has more than 2^31 cells: give a smaller k", job);
        }
        return Tile.zeros(rows, FactorKernels.padded(k));
    }

    static Tile random(int rows, int k, double deviation, SplittableRandom random) {
        Tile table = zeros(rows, k);
        double reach = deviation * Math.sqrt(3);
        Tiles.fill(table.columnRange(0, k), () -> random.nextDouble(-reach, reach));
        return table;
    }

    static float[] row(Tile table, int row) {
        return Arrays.copyOfRange(table.data(), table.start(row), table.start(row) + table.columns());
    }

    static float dot(float[] vector, Tile table, int row) {
        return VECTORS.dot(vector, 0, table.data(), table.start(row), vector.length);
    }

    /** Returns the sum of the rows' outer products, k by k. */
    static double[][] gram(Tile table, int k, Context context) {
        int width = table.columns();
        record Sums(Tile products, Tile transposed, Panels panels) {}
        Sums total = Blocks.of(table.rows(), BLOCK)
                .inRunsOf(16 * BLOCK)
                .reduce(
                        context,
                        () -> new Sums(Tile.zeros(width, width), Tile.zeros(width, BLOCK), Panels.create()),
                        (sums, from, to) -> {
                            Tile transposed = sums.transposed().columnRange(0, to - from);
                            table.rowRange(from, to).transposeTo(transposed);
                            sums.panels().pack(table.rowRange(from, to)).multiplyAdd(transposed, sums.products());
                        },
                        (sums, other) -> Tiles.addScaled(1, other.products(), sums.products()));
        return Tiles.toDoubles(total.products().rowRange(0, k).columnRange(0, k));
    }

    /** Adds the weighted squares of a row's factors, which start at a place in an array, to their sums. */
    static void addSquares(float[] factors, int from, int weight, double[] sums) {
        for (int f = 0; f < sums.length; f++) {
            sums[f] += weight * factors[from + f] * factors[from + f];
        }
    }

    /** Replaces each row x by M x. */
    static void transform(Tile table, double[][] matrix, Context context) {
        Tile padded = Tile.zeros(table.columns(), table.columns());
        Tiles.of(matrix).copyTo(padded.rowRange(0, matrix.length).columnRange(0, matrix.length));
        Panels panels = Panels.ofTransposed(padded);
        Blocks.of(table.rows(), BLOCK)
                .forEach(context, () -> Tile.zeros(BLOCK, table.columns()), (scratch, from, to) -> {
                    panels.multiply(table.rowRange(from, to), scratch.rowRange(0, to - from));
                    scratch.rowRange(0, to - from).copyTo(table.rowRange(from, to));
                });
    }

    static FloatMatrix export(Tile table, int k) {
        return FloatMatrix.copyOf(table.columnRange(0, k));
    }

    static Tile read(ModelState state, String name, int rows, int k) {
        FloatMatrix saved = state.matrix(name, FloatMatrix.class, rows, k);
        Tile table = zeros(rows, k);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(saved.block(row), saved.offset(row), table.data(), table.start(row), k);
        }
        return table;
    }
}
