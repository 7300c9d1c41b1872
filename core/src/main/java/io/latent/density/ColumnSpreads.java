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
 */
record ColumnSpreads(double[] means, double[] deviations, double[] robust) {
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
        return new ColumnSpreads(means, squares, quartileRanges(data, counted, sampleSize));
    }

    /** West's (1979) running update, which leaves a constant column's sum at exactly 0. */
    private static void addRow(double[] cells, double weight, double share, double[] means, double[] squares) {
        for (int column = 0; column < cells.length; column++) {
            double gap = cells[column] - means[column];
            means[column] += share * gap;
            squares[column] += weight * gap * (cells[column] - means[column]);
        }
    }

    private static double[] quartileRanges(Matrix data, int[] rows, int sampleSize) {
        int[] sample = Sampling.evenly(rows.length, sampleSize);
        double[] values = new double[sample.length];
        double[] ranges = new double[data.columns()];
        for (int column = 0; column < ranges.length; column++) {
            for (int i = 0; i < sample.length; i++) {
                values[i] = data.get(rows[sample[i]], column);
            }
            Arrays.sort(values);
            ranges[column] = (Doubles.quantile(values, 0.75) - Doubles.quantile(values, 0.25)) / NORMAL_QUARTILE_RANGE;
        }
        return ranges;
    }

    /** Returns the smaller of a column's two spreads, but not a robust one that ties have made 0. */
    double cautious(int column) {
        return robust[column] > 0 ? Math.min(robust[column], deviations[column]) : deviations[column];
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
