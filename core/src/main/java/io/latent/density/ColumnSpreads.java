package io.latent.density;

import io.latent.data.Doubles;
import io.latent.data.Matrix;
import io.latent.data.Sampling;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How widely each column's values lie.
 *
 * @param deviations the weighted standard deviations, with no correction for the sample's size
 * @param robust the interquartile ranges of a sample, divided by 1.349 so that for normal data they are the deviations
 * @param closed the ranges that the sample would have if each gap between its distinct values were the median one
 */
record ColumnSpreads(double[] means, double[] deviations, double[] robust, double[] closed) {
    private static final double ROUNDING = 1e-14;
    private static final double NORMAL_QUARTILE_RANGE = 1.349;

    /** Takes the quartiles from at most so many rows. */
    static ColumnSpreads of(Matrix data, double[] weights, int sampleSize) {
        int[] counted =
                IntStream.range(0, data.rows()).filter(row -> weights[row] > 0).toArray();
        double[] means = data.row(counted[0]);
        double[] squares = new double[means.length];
        double[] cells = new double[means.length];
        double total = 0;
        for (int row : counted) {
            data.copyRow(row, cells);
            total += weights[row];
            addRow(cells, weights[row], weights[row] / total, means, squares);
        }
        for (int column = 0; column < squares.length; column++) {
            squares[column] = Math.sqrt(Math.max(0, squares[column]) / total);
        }
        ColumnSpreads spreads = new ColumnSpreads(means, squares, new double[means.length], new double[means.length]);
        int[] sample = Arrays.stream(Sampling.evenly(counted.length, sampleSize))
                .map(place -> counted[place])
                .toArray();
        for (int column = 0; column < means.length; column++) {
            spreads.measureSample(data, sample, column);
        }
        return spreads;
    }

    /** West's (1979) running update, which leaves a constant column's sum at exactly 0. */
    private static void addRow(double[] cells, double weight, double share, double[] means, double[] squares) {
        for (int column = 0; column < cells.length; column++) {
            double gap = cells[column] - means[column];
            means[column] += share * gap;
            squares[column] += weight * gap * (cells[column] - means[column]);
        }
    }

    private void measureSample(Matrix data, int[] rows, int column) {
        double[] values = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            values[i] = data.get(rows[i], column);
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
    double fallback() {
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
