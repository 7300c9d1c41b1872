package io.latent.data;

import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows of numbers, held as they were given: float32, float64 or sparse. NaN marks a missing cell.
 *
 * <p>A dense matrix is blocks of rows, so it may have more than 2^31 cells. Latent never changes a matrix that it is
 * given, and any number of threads may read one.
 */
public abstract sealed class Matrix implements Serializable permits DenseMatrix, SparseMatrix {
    /** A range of rows that crosses no multiple of this lies in one array, and can be seen as one tile. */
    public static final int ALIGNMENT = 1024;

    // Past this, squares overflow even in double.
    private static final double LARGEST_USABLE = 1e150;

    private final int rows;
    private final int columns;
    // Threads that race to find it find the same.
    private @Nullable Double largestMagnitude;

    Matrix(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
    }

    /** Copies rows of equal length. */
    public static DoubleMatrix of(double[]... rows) {
        DoubleMatrix matrix = DoubleMatrix.zeros(rows.length, rows.length == 0 ? 0 : rows[0].length);
        for (int row = 0; row < rows.length; row++) {
            matrix.requireRowLength(row, rows[row].length);
            matrix.setRow(row, rows[row]);
        }
        return matrix;
    }

    /** Copies rows of equal length. */
    public static FloatMatrix of(float[]... rows) {
        FloatMatrix matrix = FloatMatrix.zeros(rows.length, rows.length == 0 ? 0 : rows[0].length);
        for (int row = 0; row < rows.length; row++) {
            matrix.requireRowLength(row, rows[row].length);
            System.arraycopy(rows[row], 0, matrix.block(row), matrix.offset(row), matrix.columns());
        }
        return matrix;
    }

    /** Copies the values into a matrix of one column. */
    public static DoubleMatrix column(double... values) {
        DoubleMatrix matrix = DoubleMatrix.zeros(values.length, 1);
        for (int row = 0; row < values.length; row++) {
            matrix.set(row, 0, values[row]);
        }
        return matrix;
    }

    public final int rows() {
        return rows;
    }

    public final int columns() {
        return columns;
    }

    public abstract double get(int row, int column);

    public abstract void copyRow(int row, double[] into);

    /** Returns a copy of a row. */
    public final double[] row(int row) {
        double[] values = new double[columns];
        copyRow(row, values);
        return values;
    }

    /** Returns a copy of every row. */
    public final double[][] toArray() {
        double[][] values = new double[rows][];
        Arrays.setAll(values, this::row);
        return values;
    }

    /** Returns a copy of the given rows, in the given order. */
    public abstract Matrix select(int[] picks);

    /** Returns the largest absolute value, or NaN if a cell is missing. It is worked out once for each change. */
    public final double largestMagnitude(Context context) {
        Double known = largestMagnitude;
        if (known == null) {
            known = Blocks.of(rows, ALIGNMENT)
                    .inRunsOf(Math.max(1, (1 << 18) / Math.max(1, columns)))
                    .reduce(
                            context,
                            () -> new double[1],
                            (largest, from, to) -> largest[0] = Math.max(largest[0], largestMagnitudeOf(from, to)),
                            (largest, other) -> largest[0] = Math.max(largest[0], other[0]))[0];
            largestMagnitude = known;
        }
        return known;
    }

    /** Writes only if it must, so that threads that fill different rows do not contend. */
    final void changed() {
        if (largestMagnitude != null) {
            largestMagnitude = null;
        }
    }

    abstract double largestMagnitudeOf(int from, int to);

    /** Throws, naming the cell, if one is missing, infinite or too large to square. */
    public final void requireFinite(Context context) {
        if (largestMagnitude(context) <= LARGEST_USABLE) {
            return;
        }
        for (int row = 0; row < rows; row++) {
            if (largestMagnitudeOf(row, row + 1) <= LARGEST_USABLE) {
                continue;
            }
            for (int column = 0; column < columns; column++) {
                double value = get(row, column);
                if (!(Math.abs(value) <= LARGEST_USABLE)) {
                    String fault = Double.isNaN(value)
                            ? "is missing (NaN): fill or drop it first, as a Pipeline does"
                            : "is " + value + ", and values must lie within 1e150 of zero";
                    throw InvalidInputException.of("row %d, column %d %s", row + 1, column + 1, fault);
                }
            }
        }
    }

    /** Throws unless the matrix is finite and has the columns that a model was fitted on. */
    public final void requireUsable(int expectedColumns, Context context) {
        if (columns != expectedColumns) {
            throw InvalidInputException.of("the model takes %d columns, and the data has %d", expectedColumns, columns);
        }
        requireFinite(context);
    }

    final void requireRowLength(int row, int length) {
        if (length != columns) {
            throw InvalidInputException.of("row %d has %d values, and the first has %d", row + 1, length, columns);
        }
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + " " + rows + " x " + columns;
    }
}
