package io.latent.kernels;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The product without the Vector API. Each row of B is an array of its own, since C2 vectorises a loop by itself only
 * when all its arrays share one index.
 */
final class ScalarPanels extends Panels {
    private float[][] rows = new float[0][];

    @Override
    public void packRows(int firstRow, Tile part) {
        for (int row = 0; row < part.rows(); row++) {
            System.arraycopy(part.data(), part.start(row), rows[firstRow + row], 0, columns);
        }
    }

    @Override
    void packColumns(Tile transpose) {
        for (int row = 0; row < depth; row++) {
            Strides.gather(transpose.data(), transpose.offset() + row, transpose.stride(), rows[row], 0, columns);
        }
    }

    @Override
    public void unpack(Tile b) {
        for (int row = 0; row < depth; row++) {
            System.arraycopy(rows[row], 0, b.data(), b.start(row), columns);
        }
    }

    @Override
    public void reshape(int newDepth, int newColumns) {
        if (newDepth != depth || newColumns != columns) {
            depth = newDepth;
            columns = newColumns;
            rows = new float[depth][columns];
        }
    }

    @Override
    void addDense(Tile a, int @Nullable [] picks, int firstColumn, Tile c) {
        int end = firstColumn + c.columns();
        float[] sums = new float[end];
        for (int row = 0; row < c.rows(); row++) {
            System.arraycopy(c.data(), c.start(row), sums, firstColumn, c.columns());
            int from = a.start(pick(picks, row));
            int p = 0;
            for (; p + 4 <= depth; p += 4) {
                addFour(a.data(), from + p, p, sums, firstColumn, end);
            }
            for (; p < depth; p++) {
                addOne(a.data()[from + p], rows[p], sums, firstColumn, end);
            }
            System.arraycopy(sums, firstColumn, c.data(), c.start(row), c.columns());
        }
    }

    @Override
    void reviseRows(int fromRow, int toRow, List<Product> sum, Rule rule, @Nullable Panels transpose) {
        Tile sums = Tile.zeros(1, columns);
        for (int row = fromRow; row < toRow; row++) {
            sums.fill(0);
            for (Product term : sum) {
                term.right().addDense(((ScalarPanels) term.left()).column(row), null, 0, sums);
            }
            rule.apply(sums.data(), rows[row], 0, row * columns, columns);
            for (int column = 0; transpose != null && column < columns; column++) {
                ((ScalarPanels) transpose).rows[column][row] = rows[row][column];
            }
        }
    }

    private Tile column(int column) {
        Tile cells = Tile.zeros(1, depth);
        for (int row = 0; row < depth; row++) {
            cells.data()[row] = rows[row][column];
        }
        return cells;
    }

    @Override
    void addSparse(SparseTile a, int @Nullable [] picks, int firstColumn, Tile c) {
        int end = firstColumn + c.columns();
        float[] sums = new float[end];
        for (int row = 0; row < c.rows(); row++) {
            System.arraycopy(c.data(), c.start(row), sums, firstColumn, c.columns());
            int source = pick(picks, row);
            for (int entry = a.start(source); entry < a.end(source); entry++) {
                addOne(a.values()[entry], rows[a.indices()[entry]], sums, firstColumn, end);
            }
            System.arraycopy(sums, firstColumn, c.data(), c.start(row), c.columns());
        }
    }

    private void addFour(float[] a, int at, int p, float[] sums, int from, int to) {
        float x0 = a[at];
        float x1 = a[at + 1];
        float x2 = a[at + 2];
        float x3 = a[at + 3];
        float[] b0 = rows[p];
        float[] b1 = rows[p + 1];
        float[] b2 = rows[p + 2];
        float[] b3 = rows[p + 3];
        for (int j = from; j < to; j++) {
            sums[j] += x0 * b0[j] + x1 * b1[j] + (x2 * b2[j] + x3 * b3[j]);
        }
    }

    private static void addOne(float x, float[] b, float[] sums, int from, int to) {
        for (int j = from; j < to; j++) {
            sums[j] += x * b[j];
        }
    }
}
