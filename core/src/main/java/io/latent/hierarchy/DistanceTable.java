package io.latent.hierarchy;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.distance.Distance;
import io.latent.kernels.Panels;
import io.latent.kernels.PointPanels;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * The distances between all pairs of rows, in float32. A row is infinitely far from itself, and from the columns that
 * fill up the last panel.
 *
 * @param unit the distance that a cell of 1 stands for
 */
record DistanceTable(FloatMatrix cells, double unit) {
    private static final int BATCH = 64;

    static double bytes(int rows) {
        return (double) Float.BYTES * rows * Panels.roundUp(rows);
    }

    static DistanceTable of(Matrix rows, Geometry geometry, String job, Context context) {
        Memory.require(bytes(rows.rows()) + 16.0 * rows.rows() * rows.columns(), job);
        FloatMatrix cells = FloatMatrix.zeros(rows.rows(), Panels.roundUp(rows.rows()), context);
        double unit = geometry.isFlat()
                ? fillFlat(cells, rows, geometry, context)
                : fill(cells, rows.toArray(), geometry.distance(), context);
        for (int row = 0; row < rows.rows(); row++) {
            int offset = cells.offset(row);
            cells.block(row)[offset + row] = Float.POSITIVE_INFINITY;
            Arrays.fill(cells.block(row), offset + rows.rows(), offset + cells.columns(), Float.POSITIVE_INFINITY);
        }
        return new DistanceTable(cells, unit);
    }

    private static double fillFlat(FloatMatrix table, Matrix rows, Geometry geometry, Context context) {
        Frame frame = Frame.of(rows, context);
        FloatMatrix packed = frame.dense(rows, context);
        PointPanels panels = new PointPanels(rows.rows(), rows.columns());
        for (int row = 0; row < rows.rows(); row++) {
            panels.set(row, packed.block(row), packed.offset(row));
        }
        int[] picks = Sampling.all(BATCH);
        Blocks.of(rows.rows(), BATCH)
                .forEach(
                        context,
                        PointPanels.Scratch::new,
                        (scratch, from, to) -> panels.sweep(
                                packed.tile(from, to), picks, to - from, scratch, (i, first, width, cells, at) -> {
                                    if (geometry.isEuclidean()) {
                                        takeRoots(cells, at, at + width);
                                    }
                                    System.arraycopy(
                                            cells, at, table.block(from + i), table.offset(from + i) + first, width);
                                }));
        return geometry.ofEuclidean(1 / frame.scale());
    }

    private static void takeRoots(float[] cells, int from, int to) {
        for (int i = from; i < to; i++) {
            cells[i] = (float) Math.sqrt(cells[i]);
        }
    }

    private static double fill(FloatMatrix table, double[][] rows, Distance distance, Context context) {
        double typical = Arrays.stream(rows)
                .mapToDouble(row -> distance.between(rows[0], row))
                .max()
                .orElseThrow();
        double scale = Frame.scaleFor(typical);
        Blocks.of(rows.length, BATCH).forEach(context, (from, to) -> {
            for (int other = 0; other < to; other++) {
                for (int row = Math.max(from, other + 1); row < to; row++) {
                    // Half of float32's range, so that no mean of two can overflow.
                    double gap = Math.min(Float.MAX_VALUE / 2, scale * distance.between(rows[row], rows[other]));
                    table.set(row, other, gap);
                    table.set(other, row, gap);
                }
            }
        });
        return 1 / scale;
    }
}
