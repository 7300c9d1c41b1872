package io.latent.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column of numbers: a view of one column of a matrix. NaN marks a missing cell.
 *
 * @param whole whether the values are labels or counts, which a typed format should store as integers
 * @param spellings how a file spelt the cells, or null if they came from no text
 */
public record NumberColumn(
        String name,
        Matrix matrix,
        int index,
        boolean whole,
        @Nullable Spellings spellings) implements Column {
    private static final double LARGEST_PLAIN = 0x1p53 + 2;

    /** The text that numbers were read from, so that a column which is only carried along comes out as it went in. */
    @FunctionalInterface
    public interface Spellings {
        /** Returns a row's cell, or null if its spelling is not known. */
        @Nullable
        String of(int row);
    }

    public NumberColumn(String name, Matrix matrix, int index, boolean whole) {
        this(name, matrix, index, whole, null);
    }

    public static NumberColumn of(String name, double... values) {
        return new NumberColumn(name, Matrix.column(values), 0, false);
    }

    public static NumberColumn of(String name, int[] values) {
        DoubleMatrix matrix = DoubleMatrix.zeros(values.length, 1);
        for (int row = 0; row < values.length; row++) {
            matrix.set(row, 0, values[row]);
        }
        return new NumberColumn(name, matrix, 0, true);
    }

    public double get(int row) {
        return matrix.get(row, index);
    }

    /** Returns a copy of the values. */
    public double[] toArray() {
        double[] values = new double[rows()];
        for (int row = 0; row < values.length; row++) {
            values[row] = get(row);
        }
        return values;
    }

    /** Returns the column with its missing cells taken from another. Every other cell keeps its value and spelling. */
    public NumberColumn filledFrom(NumberColumn estimates) {
        double[] values = new double[rows()];
        Arrays.setAll(values, row -> isMissing(row) ? estimates.get(row) : get(row));
        Spellings mixed = row -> isMissing(row) && !estimates.isMissing(row) ? estimates.text(row) : spelling(row);
        return new NumberColumn(name, Matrix.column(values), 0, false, mixed);
    }

    @Override
    public String spelling(int row) {
        String spelt = spellings == null ? null : spellings.of(row);
        return spelt == null ? text(row) : spelt;
    }

    @Override
    public int rows() {
        return matrix.rows();
    }

    @Override
    public boolean isMissing(int row) {
        return Double.isNaN(get(row));
    }

    @Override
    public String text(int row) {
        double value = get(row);
        if (Double.isNaN(value)) {
            return "";
        }
        if (value == Math.rint(value) && Math.abs(value) < LARGEST_PLAIN) {
            return Long.toString((long) value);
        }
        return matrix instanceof DoubleMatrix ? Double.toString(value) : Float.toString((float) value);
    }

    @Override
    public NumberColumn named(String newName) {
        return new NumberColumn(newName, matrix, index, whole, spellings);
    }

    @Override
    public NumberColumn select(int[] picks) {
        DenseMatrix values = matrix instanceof DoubleMatrix
                ? DoubleMatrix.zeros(picks.length, 1)
                : FloatMatrix.zeros(picks.length, 1);
        for (int row = 0; row < picks.length; row++) {
            values.set(row, 0, picks[row] < 0 ? Double.NaN : get(picks[row]));
        }
        Spellings source = spellings;
        if (source == null) {
            return new NumberColumn(name, values, 0, whole);
        }
        int[] rows = picks.clone();
        return new NumberColumn(name, values, 0, whole, row -> rows[row] < 0 ? null : source.of(rows[row]));
    }
}
