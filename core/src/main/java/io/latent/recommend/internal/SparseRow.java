package io.latent.recommend.internal;

import io.latent.data.InvalidInputException;
import io.latent.data.SparseMatrix;
import java.io.Serializable;
import java.util.List;

/** One row of a sparse matrix, on its own. Its columns rise. */
public record SparseRow(int[] columns, float[] cells) implements Serializable {
    public static SparseRow of(SparseMatrix matrix, int row) {
        int first = matrix.start(row);
        int count = matrix.start(row + 1) - first;
        SparseRow copy = new SparseRow(new int[count], new float[count]);
        for (int entry = 0; entry < count; entry++) {
            copy.columns[entry] = matrix.index(first + entry);
            copy.cells[entry] = matrix.value(first + entry);
        }
        return copy;
    }

    /** Returns the matrix of some rows. A cell of 0 stays an entry. */
    public static SparseMatrix stack(List<SparseRow> rows, int width) {
        long entries = rows.stream().mapToLong(row -> row.cells.length).sum();
        if (entries > Integer.MAX_VALUE - 8) {
            throw InvalidInputException.of("one machine's model holds under 2^31 ratings, not %,d", entries);
        }
        int[] starts = new int[rows.size() + 1];
        int[] columns = new int[(int) entries];
        float[] cells = new float[columns.length];
        for (int row = 0; row < rows.size(); row++) {
            SparseRow one = rows.get(row);
            System.arraycopy(one.columns, 0, columns, starts[row], one.cells.length);
            System.arraycopy(one.cells, 0, cells, starts[row], one.cells.length);
            starts[row + 1] = starts[row] + one.cells.length;
        }
        return SparseMatrix.ofRows(width, starts, columns, cells);
    }
}
