package io.latent.prepare;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills missing cells, with medians or from a {@link FactorModel} of the columns. Every model needs one, since new rows
 * may have gaps, but most never use it: so it is fitted only when it is first used or saved.
 */
final class GapFiller {
    private static final int SAMPLE_CELLS = 1 << 19;
    private static final int FEWEST_ROWS = 256;
    private static final int MOST_ROWS = 8192;

    /** An estimate stays at or above its column's floor, which is zero for a column that has no negative one. */
    private record Fill(
            double[] medians, double[] floors, @Nullable FactorModel factors) {}

    private Supplier<Fill> source;

    private GapFiller(Supplier<Fill> source) {
        this.source = source;
    }

    static GapFiller lazily(Matrix data, boolean estimate, SplittableRandom random) {
        int rows = Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, SAMPLE_CELLS / Math.max(1, data.columns())));
        Matrix sample = data.select(Sampling.uniformly(data.rows(), rows, random));
        Context alone = Context.defaults().threads(1);
        // Gaps in this data are about to be filled, so its medians may as well be exact.
        Matrix forMedians = Double.isNaN(data.largestMagnitude(alone)) ? data : sample;
        boolean relate = estimate && data instanceof DenseMatrix && data.columns() > 1 && sample.rows() > 3;
        return new GapFiller(
                () -> summarise(forMedians, alone, relate ? FactorModel.fit(sample, random, alone) : null));
    }

    private static Fill summarise(Matrix data, Context context, @Nullable FactorModel factors) {
        double[] floors = new double[data.columns()];
        double[] medians = new double[data.columns()];
        ObservedCells.forEachColumn(data, context, (values, zeros, column) -> {
            if (values.length > zeros) {
                double[] all = Arrays.copyOf(values, values.length + zeros);
                Arrays.sort(all);
                medians[column] = Doubles.quantile(all, 0.5);
                floors[column] = all[0] < 0 ? -Double.MAX_VALUE : 0;
            }
        });
        return new Fill(medians, floors, factors);
    }

    private synchronized Fill fitted() {
        Fill fill = source.get();
        source = () -> fill;
        return fill;
    }

    /** Returns a copy with no missing cell, and every other cell as it was. */
    Matrix fill(Matrix data, Context context) {
        Fill fill = fitted();
        if (data instanceof SparseMatrix sparse) {
            float[] values = new float[sparse.entries()];
            for (int entry = 0; entry < values.length; entry++) {
                values[entry] = Float.isNaN(sparse.value(entry))
                        ? (float) fill.medians[sparse.index(entry)]
                        : sparse.value(entry);
            }
            return sparse.withValues(values);
        }
        DenseMatrix filled = (DenseMatrix) data.select(Sampling.all(data.rows()));
        Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .forEach(context, () -> new double[data.columns()], (cells, from, to) -> {
                    for (int row = from; row < to; row++) {
                        data.copyRow(row, cells);
                        if (Double.isNaN(Doubles.sum(cells))) {
                            fillRow(cells, fill);
                            filled.setRow(row, cells);
                        }
                    }
                });
        return filled;
    }

    private static void fillRow(double[] cells, Fill fill) {
        if (fill.factors != null) {
            fill.factors.fill(cells, fill.floors);
            return;
        }
        Arrays.setAll(cells, column -> Double.isNaN(cells[column]) ? fill.medians[column] : cells[column]);
    }

    void write(ModelState state) {
        Fill fill = fitted();
        state.put("medians", fill.medians).put("floors", fill.floors);
        if (fill.factors != null) {
            fill.factors.write(state);
        }
    }

    static GapFiller read(ModelState state, int columns) {
        Fill fill = new Fill(
                state.doubles("medians", columns), state.doubles("floors", columns), FactorModel.read(state, columns));
        return new GapFiller(() -> fill);
    }
}
