package io.latent.density.internal;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How widely each column's values lie.
 *
 * @param deviations the weighted standard deviations, with no correction for the sample's size
 * @param robust the interquartile ranges of a sample, divided by 1.349 so that for normal data they are the deviations
 * @param closed the ranges that the sample would have if each gap between its distinct values were the median one
 */
public record ColumnSpreads(double[] means, double[] deviations, double[] robust, double[] closed) {
    private static final double ROUNDING = 1e-14;
    private static final double NORMAL_QUARTILE_RANGE = 1.349;

    /** The weight of some rows, their means, and their sums of squares about those. Two of these merge. */
    private static final class Sums implements Serializable {
        private final double[] means;
        private final double[] squares;
        private double weight;

        Sums(Slice slice) {
            Matrix data = slice.matrix();
            double[] weights = slice.weights();
            means = new double[data.columns()];
            squares = new double[means.length];
            double[] cells = new double[means.length];
            for (int row = 0; row < weights.length; row++) {
                data.copyRow(row, cells);
                add(cells, weights[row]);
            }
        }

        /** West's (1979) running update, which leaves a constant column's sum at exactly 0. */
        private void add(double[] cells, double more) {
            if (more == 0) {
                return;
            }
            weight += more;
            double share = more / weight;
            for (int column = 0; column < cells.length; column++) {
                double gap = cells[column] - means[column];
                means[column] += share * gap;
                squares[column] += more * gap * (cells[column] - means[column]);
            }
        }

        void merge(Sums other) {
            add(other.means, other.weight);
            Doubles.addScaled(1, other.squares, squares);
        }
    }

    /** Takes the quartiles from at most so many rows. */
    public static ColumnSpreads of(SlicedMatrix data, int sampleSize, Context context) {
        Sums sums = data.slices().reduce((slice, local) -> new Sums(slice), Sums::merge, context);
        int columns = data.columns();
        double[] deviations = new double[columns];
        Arrays.setAll(deviations, column -> Math.sqrt(Math.max(0, sums.squares[column]) / sums.weight));
        ColumnSpreads spreads = new ColumnSpreads(sums.means, deviations, new double[columns], new double[columns]);
        SlicedMatrix counted = data.counted(context);
        Matrix sample = counted.select(Sampling.evenly(counted.rows(), sampleSize), context);
        for (int column = 0; column < columns; column++) {
            spreads.measureSample(sample, column);
        }
        return spreads;
    }

    private void measureSample(Matrix sample, int column) {
        double[] values = new double[sample.rows()];
        for (int row = 0; row < values.length; row++) {
            values[row] = sample.get(row, column);
        }
        Arrays.sort(values);
        robust[column] = (Doubles.quantile(values, 0.75) - Doubles.quantile(values, 0.25)) / NORMAL_QUARTILE_RANGE;
        int gaps = 0;
        for (int i = 1; i < values.length; i++) {
            double gap = values[i] - values[i - 1];
            // A gap that is only the rounding of equal values is no spread.
            if (gap > ROUNDING * Math.abs(values[i])) {
                values[gaps++] = gap;
            }
        }
        Arrays.sort(values, 0, gaps);
        closed[column] = gaps == 0 ? 0 : gaps * values[gaps / 2];
    }

    /** Returns the least of a column's spreads, but not one that ties have made 0. */
    double cautious(int column) {
        double least = robust[column] > 0 ? Math.min(robust[column], deviations[column]) : deviations[column];
        return closed[column] > 0 ? Math.min(closed[column], least) : least;
    }

    /** Returns a spread for a column that has none: that of the others, or else the size of the values, or else 1. */
    public double fallback() {
        double others = Math.sqrt(IntStream.range(0, means.length)
                .mapToDouble(this::cautious)
                .filter(spread -> spread > 0)
                .map(Doubles::square)
                .average()
                .orElse(0));
        double size = Doubles.largestMagnitude(means);
        return others > 0 ? others : size > 1e-100 ? size : 1;
    }
}
