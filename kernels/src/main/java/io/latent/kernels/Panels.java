package io.latent.kernels;

import org.jspecify.annotations.Nullable;

/**
 * The right operand B of the product C = A B, repacked for speed. Pack it once and multiply many left operands by it,
 * from any number of threads. Packing again reuses the storage.
 *
 * <p>A cell of the result depends only on its own row of A and column of B, so one row gives the bits that it gives in
 * a batch.
 */
public abstract sealed class Panels permits SimdPanels, ScalarPanels {
    /** Columns in a panel. A product is fastest when its width is a multiple of this. */
    public static final int WIDTH = Backend.SIMD ? 2 * Lanes.COUNT : 16;

    int depth;
    int columns;

    Panels() {}

    /** Returns panels with nothing packed yet. */
    public static Panels create() {
        return Backend.SIMD ? SimdPanels.empty() : new ScalarPanels();
    }

    /** Packs B. */
    public static Panels of(Tile b) {
        return create().pack(b);
    }

    /** Packs B given as its transpose, so that a product holds the dot products of A's rows with these rows. */
    public static Panels ofTransposed(Tile rows) {
        return create().packTransposed(rows);
    }

    /** Rounds a width up to whole panels. */
    public static int roundUp(int columns) {
        return (columns + WIDTH - 1) / WIDTH * WIDTH;
    }

    /** Replaces the contents with B, and returns this. */
    public final Panels pack(Tile b) {
        reshape(b.rows(), b.columns());
        packRows(0, b);
        return this;
    }

    /** Replaces the contents with the transpose of the rows, and returns this. */
    public final Panels packTransposed(Tile rows) {
        reshape(rows.columns(), rows.rows());
        packColumns(0, rows);
        return this;
    }

    /** Sets the shape of B, whose parts must then all be packed. Threads may pack different parts at once. */
    public abstract void reshape(int newDepth, int newColumns);

    /** Replaces a run of B's rows. */
    public abstract void packRows(int firstRow, Tile part);

    /** Replaces a run of B's columns, which starts at a multiple of {@link #WIDTH}, with the rows of a tile. */
    public abstract void packColumns(int firstColumn, Tile transpose);

    /** Returns the number of rows of B. */
    public final int depth() {
        return depth;
    }

    public final int columns() {
        return columns;
    }

    /** Sets C to A B. */
    public final void multiply(Rows a, Tile c) {
        c.fill(0);
        multiplyAdd(a, null, 0, c);
    }

    /** Adds A B to C. */
    public final void multiplyAdd(Rows a, Tile c) {
        multiplyAdd(a, null, 0, c);
    }

    /**
     * Adds a part of A B to C, whose shape is the part's.
     *
     * @param picks the row of A for each row of C, or null for A's rows in order
     * @param firstColumn the column of B for C's first column: a multiple of {@link #WIDTH}
     */
    public final void multiplyAdd(Rows a, int @Nullable [] picks, int firstColumn, Tile c) {
        if (a.columns() != depth
                || firstColumn % WIDTH != 0
                || firstColumn + c.columns() > columns
                || (picks == null && a.rows() != c.rows())) {
            throw new IllegalArgumentException("%d x %d times %d x %d from column %d does not give %d x %d"
                    .formatted(a.rows(), a.columns(), depth, columns, firstColumn, c.rows(), c.columns()));
        }
        if (a instanceof Tile dense) {
            addDense(dense, picks, firstColumn, c);
        } else {
            addSparse((SparseTile) a, picks, firstColumn, c);
        }
    }

    /**
     * Adds some rows of A'B to C, where A is packed as B is and has as many rows. Neither is transposed in memory.
     *
     * @param firstRow the column of A for C's first row: a multiple of {@link #WIDTH}
     */
    public final void transposeMultiplyAdd(Panels a, int firstRow, Tile c) {
        if (a.depth != depth || firstRow % WIDTH != 0 || firstRow + c.rows() > a.columns || c.columns() != columns) {
            throw new IllegalArgumentException("%d x %d transposed from row %d times %d x %d does not give %d x %d"
                    .formatted(a.depth, a.columns, firstRow, depth, columns, c.rows(), c.columns()));
        }
        addTransposed(a, firstRow, c);
    }

    abstract void addTransposed(Panels left, int firstRow, Tile c);

    abstract void addDense(Tile a, int @Nullable [] picks, int firstColumn, Tile c);

    abstract void addSparse(SparseTile a, int @Nullable [] picks, int firstColumn, Tile c);

    static int pick(int @Nullable [] picks, int row) {
        return picks == null ? row : picks[row];
    }
}
