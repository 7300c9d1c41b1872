package io.latent.decompose;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.kernels.Widening;
import io.latent.linalg.internal.Tiles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/** The sums over whitened rows z of {@code z g(w.z)} and of {@code g'(w.z)}, for each unit w. Accumulators merge. */
final class ContrastSums {
    private static final int TILE_ROWS = 256;

    private final Tile units;
    private final Ica.Contrast contrast;
    private final Panels panels = Panels.create();
    private final float[] cells;
    private final float[] spare;
    private final Tile products;
    private final double[] pulls;
    private final double[] slopes;

    private ContrastSums(Tile units, Ica.Contrast contrast) {
        this.units = units;
        this.contrast = contrast;
        cells = new float[units.rows() * TILE_ROWS];
        spare = new float[contrast == Ica.Contrast.LOGCOSH ? 0 : cells.length];
        products = Tile.zeros(units.rows(), units.columns());
        pulls = new double[products.data().length];
        slopes = new double[units.rows()];
    }

    static ContrastSums of(double[][] units, FloatMatrix rows, Ica.Contrast contrast, Context context) {
        Tile packed = Tiles.of(units);
        return Blocks.of(rows.rows(), Matrix.ALIGNMENT)
                .inRunsOf(rows.rows() / 16 + 1)
                .reduce(
                        context,
                        () -> new ContrastSums(packed, contrast),
                        (sums, from, to) -> sums.add(rows, from, to),
                        ContrastSums::merge);
    }

    private void add(FloatMatrix rows, int from, int to) {
        products.fill(0);
        for (int top = from; top < to; top += TILE_ROWS) {
            Tile tile = rows.tile(top, Math.min(to, top + TILE_ROWS));
            Tile sources = Tile.of(cells, units.rows(), tile.rows());
            panels.packTransposed(tile).multiply(units, sources);
            switch (contrast) {
                case LOGCOSH -> applyTanh(sources);
                case EXP -> applyGaussian(sources);
                case CUBE -> applyCube(sources);
            }
            panels.pack(tile).multiplyAdd(sources, products);
        }
        Widening.add(products.data(), 0, pulls, 0, pulls.length);
    }

    private void applyTanh(Tile sources) {
        VECTORS.addScaled(1, cells, 0, cells, 0, cells.length);
        VECTORS.exp(cells, 0, sources.rows() * sources.columns());
        for (int unit = 0; unit < slopes.length; unit++) {
            tanhFromExp(cells, sources.start(unit), sources.start(unit + 1));
            slopes[unit] += (double) sources.columns() - sources.squaredNorm(unit);
        }
    }

    /** Turns each e^2y into tanh y. */
    private static void tanhFromExp(float[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = 1 - 2 / (values[i] + 1);
        }
    }

    private void applyGaussian(Tile sources) {
        int length = sources.columns();
        for (int i = 0; i < cells.length; i++) {
            spare[i] = -0.5f * cells[i] * cells[i];
        }
        VECTORS.exp(spare, 0, sources.rows() * length);
        for (int unit = 0; unit < slopes.length; unit++) {
            int at = sources.start(unit);
            slopes[unit] += VECTORS.sum(spare, at, length);
            for (int i = at; i < at + length; i++) {
                spare[i] *= cells[i];
            }
            slopes[unit] -= VECTORS.dot(spare, at, cells, at, length);
        }
        System.arraycopy(spare, 0, cells, 0, sources.rows() * length);
    }

    private void applyCube(Tile sources) {
        for (int unit = 0; unit < slopes.length; unit++) {
            slopes[unit] += 3.0 * sources.squaredNorm(unit);
        }
        for (int i = 0; i < sources.rows() * sources.columns(); i++) {
            cells[i] *= cells[i] * cells[i];
        }
    }

    private void merge(ContrastSums other) {
        Doubles.addScaled(1, other.pulls, pulls);
        Doubles.addScaled(1, other.slopes, slopes);
    }

    /** Returns where each unit moves to, times the number of rows. */
    double[][] step(double[][] from) {
        double[][] moved = new double[from.length][];
        for (int unit = 0; unit < from.length; unit++) {
            moved[unit] = Arrays.copyOfRange(pulls, products.start(unit), products.start(unit + 1));
            Doubles.addScaled(-slopes[unit], from[unit], moved[unit]);
        }
        return moved;
    }
}
