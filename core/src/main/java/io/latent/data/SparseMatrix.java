package io.latent.data;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Buckets;
import io.latent.kernels.SparseTile;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Compressed sparse rows of float32, with fewer than 2^31 stored entries. A cell that is not stored is zero. */
public final class SparseMatrix extends Matrix {
    private final int[] starts;
    private final int[] indices;
    private final float[] values;

    private SparseMatrix(int columns, int[] starts, int[] indices, float[] values) {
        super(starts.length - 1, columns);
        this.starts = starts;
        this.indices = indices;
        this.values = values;
    }

    /**
     * Takes over arrays in compressed sparse row form, without copying them.
     *
     * @param starts where each row's entries start, and last, where the last row's end
     * @param indices the column of each entry, rising within a row
     */
    public static SparseMatrix ofRows(int columns, int[] starts, int[] indices, float[] values) {
        if (starts.length == 0 || starts[0] != 0 || indices.length != values.length) {
            throw new InvalidInputException("sparse rows need starts from 0, and as many indices as values");
        }
        for (int row = 0; row + 1 < starts.length; row++) {
            if (starts[row + 1] < starts[row] || starts[row + 1] > indices.length) {
                throw InvalidInputException.of("sparse row %d ends outside the entries", row + 1);
            }
            int previous = -1;
            for (int entry = starts[row]; entry < starts[row + 1]; previous = indices[entry++]) {
                if (indices[entry] <= previous || indices[entry] >= columns) {
                    throw InvalidInputException.of("sparse row %d needs rising columns below %d", row + 1, columns);
                }
            }
        }
        return new SparseMatrix(columns, starts, indices, values);
    }

    /** Copies the cells that are not zero. */
    public static SparseMatrix copyOf(Matrix matrix) {
        Builder builder = builder();
        double[] cells = new double[matrix.columns()];
        for (int row = 0; row < matrix.rows(); row++) {
            matrix.copyRow(row, cells);
            for (int column = 0; column < cells.length; column++) {
                builder.add(row, column, cells[column]);
            }
        }
        return builder.build(matrix.rows(), matrix.columns());
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns the number of stored entries. */
    public int entries() {
        return starts[rows()];
    }

    /**
     * Returns a window on any range of rows.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    public SparseTile tile(int from, int to) {
        return new SparseTile(starts, indices, values, from, to - from, columns());
    }

    /** Returns the number of a row's first entry. Its last comes before the next row's first. */
    public int start(int row) {
        return starts[row];
    }

    /** Returns an entry's column. */
    public int index(int entry) {
        return indices[entry];
    }

    public float value(int entry) {
        return values[entry];
    }

    /** Returns a matrix with entries in the same places, and these values, which it takes over. */
    public SparseMatrix withValues(float[] newValues) {
        return new SparseMatrix(columns(), starts, indices, newValues);
    }

    @Override
    public double get(int row, int column) {
        int entry = Arrays.binarySearch(indices, starts[row], starts[row + 1], Objects.checkIndex(column, columns()));
        return entry < 0 ? 0 : values[entry];
    }

    @Override
    public void copyRow(int row, double[] into) {
        Arrays.fill(into, 0, columns(), 0);
        addRow(row, 1, into);
    }

    /** Adds {@code weight * row} to the sums. */
    public void addRow(int row, double weight, double[] sums) {
        for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
            sums[indices[entry]] += weight * values[entry];
        }
    }

    @Override
    public SparseMatrix select(int[] picks) {
        int[] newStarts = new int[picks.length + 1];
        for (int row = 0; row < picks.length; row++) {
            newStarts[row + 1] = Math.addExact(newStarts[row], starts[picks[row] + 1] - starts[picks[row]]);
        }
        int[] newIndices = new int[newStarts[picks.length]];
        float[] newValues = new float[newIndices.length];
        for (int row = 0; row < picks.length; row++) {
            int length = newStarts[row + 1] - newStarts[row];
            System.arraycopy(indices, starts[picks[row]], newIndices, newStarts[row], length);
            System.arraycopy(values, starts[picks[row]], newValues, newStarts[row], length);
        }
        return new SparseMatrix(columns(), newStarts, newIndices, newValues);
    }

    public SparseMatrix transpose() {
        return transpose(Context.defaults().threads(1));
    }

    public SparseMatrix transpose(Context context) {
        UnsortedEntries moved = new UnsortedEntries(entries(), context);
        int[] newIndices = moved.indices;
        float[] newValues = moved.values;
        int[] newStarts = Buckets.sort(indices, entries(), columns(), context, (from, to, next) -> {
            for (int row = rowOf(from), entry = from; entry < to; row++) {
                for (int end = Math.min(to, starts[row + 1]); entry < end; entry++) {
                    int place = next[indices[entry]]++;
                    newIndices[place] = row;
                    newValues[place] = values[entry];
                }
            }
        });
        return new SparseMatrix(rows(), newStarts, newIndices, newValues);
    }

    /** Returns an entry's row, or an empty row just before it. */
    private int rowOf(int entry) {
        int found = Arrays.binarySearch(starts, entry);
        return found < 0 ? -found - 2 : found;
    }

    /** Sorts entries that come in any order, unless two of them are in one place. */
    static Optional<SparseMatrix> ofDistinctEntries(
            int rows, int columns, int[] rowOf, int[] columnOf, IntToDoubleFunction valueOf, Context context) {
        UnsortedEntries entries = new UnsortedEntries(rowOf.length, context);
        int[] indices = entries.indices;
        float[] values = entries.values;
        int[] starts = Buckets.sort(rowOf, rowOf.length, rows, context, (from, to, next) -> {
            for (int entry = from; entry < to; entry++) {
                int place = next[rowOf[entry]]++;
                indices[place] = columnOf[entry];
                values[place] = (float) valueOf.applyAsDouble(entry);
            }
        });
        return entries.sortRows(starts, columns, context)
                ? Optional.of(new SparseMatrix(columns, starts, indices, values))
                : Optional.empty();
    }

    @Override
    double largestMagnitudeOf(int from, int to) {
        return VECTORS.largestMagnitude(values, starts[from], starts[to] - starts[from]);
    }

    /** Collects entries in any order. Entries in one place are added up. */
    public static final class Builder {
        private int[] rows = new int[16];
        private int[] columns = new int[16];
        private float[] values = new float[16];
        private int count;

        private Builder() {}

        public Builder add(int row, int column, double value) {
            if (value == 0) {
                return this;
            }
            if (count == values.length) {
                int capacity = (int) Math.min(Integer.MAX_VALUE - 8, count * 3L / 2);
                if (capacity == count) {
                    throw InvalidInputException.of("a sparse matrix holds at most %,d entries", count);
                }
                rows = Arrays.copyOf(rows, capacity);
                columns = Arrays.copyOf(columns, capacity);
                values = Arrays.copyOf(values, capacity);
            }
            rows[count] = row;
            columns[count] = column;
            values[count++] = (float) value;
            return this;
        }

        public SparseMatrix build(int rowCount, int columnCount) {
            for (int entry = 0; entry < count; entry++) {
                if (rows[entry] < 0 || rows[entry] >= rowCount || columns[entry] < 0 || columns[entry] >= columnCount) {
                    throw InvalidInputException.of(
                            "entry (%d, %d) lies outside %d x %d", rows[entry], columns[entry], rowCount, columnCount);
                }
            }
            // Bucketing by column and then transposing leaves each row in column order.
            int[] starts = Buckets.starts(columns, count, columnCount);
            int[] next = starts.clone();
            int[] rowsByColumn = new int[count];
            float[] valuesByColumn = new float[count];
            for (int entry = 0; entry < count; entry++) {
                int place = next[columns[entry]]++;
                rowsByColumn[place] = rows[entry];
                valuesByColumn[place] = values[entry];
            }
            return mergeRepeats(new SparseMatrix(rowCount, starts, rowsByColumn, valuesByColumn).transpose());
        }

        private static SparseMatrix mergeRepeats(SparseMatrix sorted) {
            int[] starts = new int[sorted.rows() + 1];
            int kept = 0;
            for (int row = 0; row < sorted.rows(); row++) {
                for (int entry = sorted.starts[row]; entry < sorted.starts[row + 1]; entry++) {
                    if (kept > starts[row] && sorted.indices[kept - 1] == sorted.indices[entry]) {
                        sorted.values[kept - 1] += sorted.values[entry];
                    } else {
                        sorted.indices[kept] = sorted.indices[entry];
                        sorted.values[kept++] = sorted.values[entry];
                    }
                }
                starts[row + 1] = kept;
            }
            return new SparseMatrix(sorted.columns(), starts, sorted.indices, sorted.values);
        }
    }
}
