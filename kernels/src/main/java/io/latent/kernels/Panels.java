package io.latent.kernels;

import java.util.List;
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

    /** The transpose of the left operand times the right. */
    public record Product(Panels left, Panels right) {}

    /** A change to cells of B. */
    @FunctionalInterface
    public interface Rule {
        /**
         * Changes a run of cells, given as many sums from the start of an array.
         *
         * @param place where a rule may keep its own figures for the run, in an array of depth x roundUp(columns)
         */
        void apply(float[] sums, float[] cells, int at, int place, int length);
    }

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
        packColumns(rows);
        return this;
    }

    /** Sets the shape of B, whose parts must then all be packed. Threads may pack different parts at once. */
    public abstract void reshape(int newDepth, int newColumns);

    /** Replaces a run of B's rows. */
    public abstract void packRows(int firstRow, Tile part);

    abstract void packColumns(Tile transpose);

    /** Copies B to a tile of its shape. */
    public abstract void unpack(Tile b);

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
     * Lets a rule change some rows of B where they lie, given those rows of a sum of products. The sum is never stored:
     * each small block of it is formed and used while it is in cache. Threads may revise different rows at once.
     *
     * @param fromRow a multiple of {@link #WIDTH}
     * @param transpose B's transpose, which gets the same changes, or null
     */
    public final void revise(int fromRow, int toRow, List<Product> sum, Rule rule, @Nullable Panels transpose) {
        boolean fits = fromRow % WIDTH == 0 && toRow <= depth;
        for (Product term : sum) {
            fits &= term.left.depth == term.right.depth && term.left.columns == depth && term.right.columns == columns;
        }
        if (!fits || (transpose != null && (transpose.depth != columns || transpose.columns != depth))) {
            throw new IllegalArgumentException(
                    "the operands do not fit rows %d to %d of %d x %d".formatted(fromRow, toRow, depth, columns));
        }
        reviseRows(fromRow, toRow, sum, rule, transpose);
    }

    abstract void reviseRows(int fromRow, int toRow, List<Product> sum, Rule rule, @Nullable Panels transpose);

    abstract void addDense(Tile a, int @Nullable [] picks, int firstColumn, Tile c);

    abstract void addSparse(SparseTile a, int @Nullable [] picks, int firstColumn, Tile c);

    static int pick(int @Nullable [] picks, int row) {
        return picks == null ? row : picks[row];
    }
}
