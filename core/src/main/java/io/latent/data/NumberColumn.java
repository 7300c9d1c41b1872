package io.latent.data;

/**
 * A column of numbers: a view of one column of a matrix. NaN marks a missing cell.
 *
 * @param whole whether the values are labels or counts, which a typed format should store as integers
 */
public record NumberColumn(String name, Matrix matrix, int index, boolean whole) implements Column {
    private static final double LARGEST_PLAIN = 1e15;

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
        return new NumberColumn(newName, matrix, index, whole);
    }

    @Override
    public NumberColumn select(int[] picks) {
        DenseMatrix values = matrix instanceof DoubleMatrix
                ? DoubleMatrix.zeros(picks.length, 1)
                : FloatMatrix.zeros(picks.length, 1);
        for (int row = 0; row < picks.length; row++) {
            values.set(row, 0, picks[row] < 0 ? Double.NaN : get(picks[row]));
        }
        return new NumberColumn(name, values, 0, whole);
    }
}
