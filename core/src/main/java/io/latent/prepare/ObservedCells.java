package io.latent.prepare;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Visits a matrix column by column, with the cells that are not missing. */
final class ObservedCells {
    // Columns that share a cache line are gathered together.
    private static final int GROUP = 8;

    /** Takes a column's values, which it may change, and for sparse data the number of zeros that are not stored. */
    @FunctionalInterface
    interface Visitor {
        void visit(double[] values, int zeros, int column);
    }

    private ObservedCells() {}

    static void forEachColumn(Matrix data, Context context, Visitor visitor) {
        SparseMatrix byColumn = data instanceof SparseMatrix sparse ? sparse.transpose() : null;
        Blocks.of(data.columns(), GROUP).forEach(context, (from, to) -> {
            if (byColumn == null) {
                visitDense(data, from, to, visitor);
                return;
            }
            for (int column = from; column < to; column++) {
                IntStream entries = IntStream.range(byColumn.start(column), byColumn.start(column + 1));
                double[] values = entries.mapToDouble(byColumn::value)
                        .filter(value -> !Double.isNaN(value))
                        .toArray();
                visitor.visit(values, data.rows() - (byColumn.start(column + 1) - byColumn.start(column)), column);
            }
        });
    }

    private static void visitDense(Matrix data, int from, int to, Visitor visitor) {
        double[][] values = new double[to - from][data.rows()];
        int[] counts = new int[to - from];
        for (int row = 0; row < data.rows(); row++) {
            for (int i = 0; i < counts.length; i++) {
                double value = data.get(row, from + i);
                values[i][counts[i]] = value;
                counts[i] += Double.isNaN(value) ? 0 : 1;
            }
        }
        for (int i = 0; i < counts.length; i++) {
            visitor.visit(counts[i] == data.rows() ? values[i] : Arrays.copyOf(values[i], counts[i]), 0, from + i);
        }
    }
}
