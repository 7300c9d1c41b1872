package io.latent.kmeans;

import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The update of a batch map: spreads each unit's sums over the grid by a Gaussian. A Gaussian is a product of one along
 * the rows and one across them, so this costs units x (rows + columns), and not units^2.
 */
record SomSmoothing(SomGrid grid, double radius) {
    private static final double REACH = 4;

    /**
     * Returns each unit's weighted mean. One that no row pulls on stays where it was.
     *
     * @param sums each unit's sum of rows, from the origin, and then their number
     */
    double[][] means(double[][] sums, double[] origin, double[][] previous, Context context) {
        int columns = grid.columns();
        // Odd and even rows are shifted against each other, so each row is smoothed for the places of both.
        double[][][] along = new double[2][grid.units()][];
        Blocks.of(grid.rows(), 1).forEach(context, (row, end) -> {
            for (int unit = row * columns; unit < end * columns; unit++) {
                along[0][unit] = smoothed(sums, row * columns, 1, columns, grid::x, grid.x(grid.column(unit)));
                along[1][unit] =
                        smoothed(sums, row * columns, 1, columns, grid::x, grid.x(columns + grid.column(unit)));
            }
        });
        double[][] means = previous.clone();
        Blocks.of(grid.units(), columns).forEach(context, (from, to) -> {
            for (int unit = from; unit < to; unit++) {
                double[] total = smoothed(
                        along[grid.row(unit) % 2], grid.column(unit), columns, grid.rows(), grid::y, grid.y(unit));
                if (total[origin.length] > 0) {
                    means[unit] = Arrays.copyOf(Doubles.scaled(1 / total[origin.length], total), origin.length);
                    Doubles.addScaled(1, origin, means[unit]);
                }
            }
        });
        return means;
    }

    /** Returns the sum over a line of units, each weighted by how far its place is from the given one. */
    private double[] smoothed(
            double[][] values, int first, int step, int count, IntToDoubleFunction placeOf, double place) {
        double[] total = new double[values[first].length];
        for (int unit = first; unit < first + step * count; unit += step) {
            double gap = Math.abs(placeOf.applyAsDouble(unit) - place) / radius;
            if (gap < REACH) {
                Doubles.addScaled(Math.exp(-gap * gap / 2), values[unit], total);
            }
        }
        return total;
    }
}
