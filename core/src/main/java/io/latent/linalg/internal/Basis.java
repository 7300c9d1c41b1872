package io.latent.linalg.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Gram-Schmidt on vectors that are the rows of a tile: by products between blocks, and row by row within one. */
public final class Basis {
    private static final int BLOCK = 16;
    // Under this many cells, the products' set-up costs more than they save.
    private static final int FEWEST_BLOCKED = 1 << 18;
    private static final int CHUNK = 256;
    private static final int MOST_PASSES = 3;

    private Basis() {}

    /** Makes the rows orthonormal, in place, and returns them. A row that vanishes is drawn anew. */
    public static Tile orthonormalise(Tile rows, SplittableRandom random, Context context) {
        int block = (long) rows.rows() * rows.columns() < FEWEST_BLOCKED ? rows.rows() : BLOCK;
        for (int from = 0; from < rows.rows(); from += block) {
            extend(rows.rowRange(0, Math.min(rows.rows(), from + block)), from, random, context);
        }
        return rows;
    }

    /** Does the same for the rows from the given one on, where those before it are orthonormal already. */
    public static void extend(Tile rows, int from, SplittableRandom random, Context context) {
        boolean clear = from == 0
                || projectFully(
                        rows.rowRange(0, from),
                        rows.rowRange(from, rows.rows()),
                        new double[from][rows.rows() - from],
                        context);
        finish(rows, clear ? from : 0, from, random);
    }

    /**
     * Projects until no vector shrinks much, since what is left of one that does is partly rounding.
     *
     * @return false if one was still shrinking
     */
    static boolean projectFully(Tile basis, Tile vectors, double[][] overlaps, Context context) {
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            double[] before = new double[vectors.rows()];
            Arrays.setAll(before, vectors::squaredNorm);
            project(basis, vectors, overlaps, context);
            boolean settled = true;
            for (int row = 0; row < before.length; row++) {
                settled &= vectors.squaredNorm(row) >= before[row] / 4;
            }
            if (settled) {
                return true;
            }
        }
        return false;
    }

    /** Takes from the vectors their parts along the basis, and adds those to the overlaps: a row for each of the basis. */
    public static void project(Tile basis, Tile vectors, double[][] overlaps, Context context) {
        double[][] found = overlaps(basis, vectors, context);
        Tile weights = Tile.zeros(vectors.rows(), basis.rows());
        for (int i = 0; i < found.length; i++) {
            for (int j = 0; j < vectors.rows(); j++) {
                weights.set(j, i, (float) -found[i][j]);
                overlaps[i][j] += found[i][j];
            }
        }
        Blocks.of(basis.columns(), CHUNK)
                .forEach(
                        context,
                        Panels::create,
                        (panels, from, to) -> panels.pack(basis.columnRange(from, to))
                                .multiplyAdd(weights, vectors.columnRange(from, to)));
    }

    /** Returns the dot product of each row of the basis with each vector. */
    static double[][] overlaps(Tile basis, Tile vectors, Context context) {
        record Sums(Panels panels, Tile part, double[] total) {}
        int width = vectors.rows();
        int cells = basis.rows() * width;
        double[] total = Blocks.of(basis.columns(), 4 * CHUNK)
                .inRunsOf(basis.columns() / 8 + 1)
                .reduce(
                        context,
                        () -> new Sums(Panels.create(), Tile.zeros(basis.rows(), width), new double[cells]),
                        (sums, from, to) -> {
                            sums.panels
                                    .packTransposed(vectors.columnRange(from, to))
                                    .multiply(basis.columnRange(from, to), sums.part);
                            Widening.add(sums.part.data(), 0, sums.total, 0, cells);
                        },
                        (sums, more) -> Doubles.addScaled(1, more.total, sums.total))
                .total;
        double[][] overlaps = new double[basis.rows()][];
        Arrays.setAll(overlaps, row -> Arrays.copyOfRange(total, row * width, (row + 1) * width));
        return overlaps;
    }

    /** Replaces the first rows by combinations of all, one for each row of the weights. */
    static void combine(Tile weights, Tile rows, Context context) {
        Blocks.of(rows.columns(), CHUNK)
                .forEach(
                        context,
                        Panels::create,
                        (panels, from, to) -> panels.pack(rows.columnRange(from, to))
                                .multiply(
                                        weights,
                                        rows.rowRange(0, weights.rows()).columnRange(from, to)));
    }

    /** Orthonormalises the rows from the given one on, which are already clear of the first few. */
    static void finish(Tile rows, int clear, int from, SplittableRandom random) {
        float[] zeros = new float[rows.columns()];
        for (int row = from; row < rows.rows(); row++) {
            float scale = (float) (1 / Math.sqrt(settle(rows, clear, row, random)));
            VECTORS.shiftAndScale(
                    rows.data(), rows.start(row), zeros, scale, rows.data(), rows.start(row), zeros.length);
        }
    }

    /** Clears a row of those before it, again while it shrinks much, and returns its squared norm. */
    private static float settle(Tile rows, int clear, int row, SplittableRandom random) {
        float[] cells = rows.data();
        int at = rows.start(row);
        int first = clear;
        float before = rows.squaredNorm(row);
        for (int attempt = 1; ; attempt++) {
            if (!(before > 1e-30f) || attempt % 4 == 0) {
                for (int column = 0; column < rows.columns(); column++) {
                    cells[at + column] = (float) (random.nextDouble() - 0.5);
                }
                before = rows.squaredNorm(row);
                first = 0;
            }
            for (int other = first; other < row; other++) {
                float overlap = VECTORS.dot(cells, rows.start(other), cells, at, rows.columns());
                VECTORS.addScaled(-overlap, cells, rows.start(other), cells, at, rows.columns());
            }
            float after = rows.squaredNorm(row);
            if (after > before / 4 && after > 1e-30f) {
                return after;
            }
            // Shrinking this much magnifies the rounding that lies along the rows that it was clear of.
            first = after < before / 256 ? 0 : first;
            before = after;
        }
    }
}
