package io.latent.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins number columns into one matrix, with no copy if they already are one, and sparse if they are. */
final class ColumnGather {
    private ColumnGather() {}

    static Matrix matrixOf(List<NumberColumn> columns, int rows) {
        if (columns.isEmpty()) {
            return DoubleMatrix.zeros(rows, 0);
        }
        Matrix first = columns.get(0).matrix();
        boolean whole = first.columns() == columns.size();
        boolean anySparse = false;
        boolean anyDouble = false;
        for (int place = 0; place < columns.size(); place++) {
            NumberColumn column = columns.get(place);
            whole &= column.matrix().equals(first) && column.index() == place;
            anySparse |= column.matrix() instanceof SparseMatrix;
            anyDouble |= column.matrix() instanceof DoubleMatrix;
        }
        if (whole) {
            return first;
        }
        return anySparse ? sparse(columns, rows) : dense(columns, rows, anyDouble);
    }

    private static Matrix dense(List<NumberColumn> columns, int rows, boolean doubles) {
        DenseMatrix matrix =
                doubles ? DoubleMatrix.zeros(rows, columns.size()) : FloatMatrix.zeros(rows, columns.size());
        NumberColumn[] sources = columns.toArray(new NumberColumn[0]);
        double[] cells = new double[sources.length];
        for (int row = 0; row < rows; row++) {
            for (int place = 0; place < sources.length; place++) {
                cells[place] = sources[place].get(row);
            }
            matrix.setRow(row, cells);
        }
        return matrix;
    }

    private static Matrix sparse(List<NumberColumn> columns, int rows) {
        Map<SparseMatrix, SparseMatrix> transposes = new HashMap<>();
        SparseMatrix.Builder builder = SparseMatrix.builder();
        for (int place = 0; place < columns.size(); place++) {
            NumberColumn column = columns.get(place);
            if (column.matrix() instanceof SparseMatrix source) {
                SparseMatrix byColumn = transposes.computeIfAbsent(source, SparseMatrix::transpose);
                for (int entry = byColumn.start(column.index()); entry < byColumn.start(column.index() + 1); entry++) {
                    builder.add(byColumn.index(entry), place, byColumn.value(entry));
                }
            } else {
                for (int row = 0; row < rows; row++) {
                    builder.add(row, place, column.get(row));
                }
            }
        }
        return builder.build(rows, columns.size());
    }
}
