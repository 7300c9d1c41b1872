package io.latent.data;

import io.latent.data.internal.Memory;

/** A matrix with every cell stored, row after row, in blocks of rows. Do not change it while it is in use. */
public abstract sealed class DenseMatrix extends Matrix permits FloatMatrix, DoubleMatrix {
    /** The most columns that a dense matrix can have. */
    public static final int MOST_COLUMNS = 2_000_000;

    private static final int USUAL_BLOCK_CELLS = 1 << 21;
    private static final int LARGEST_BLOCK_CELLS = 1 << 27;
    // G1, Java's usual collector, rounds each large array up to whole regions of the heap. With hundreds of blocks that
    // can double a matrix's memory, so the blocks of a large one grow instead.
    private static final int FEWEST_GROWN_BLOCKS = 32;

    private final int shift;

    DenseMatrix(int rows, int columns, int bytesPerCell) {
        super(rows, columns);
        if (columns > MOST_COLUMNS) {
            throw InvalidInputException.of("a dense matrix has at most %,d columns, not %,d", MOST_COLUMNS, columns);
        }
        double bytes = (double) rows * columns * bytesPerCell;
        if (bytes > USUAL_BLOCK_CELLS) {
            Memory.require(bytes, "a matrix of " + rows + " x " + columns);
        }
        long grown = Math.min(LARGEST_BLOCK_CELLS, (long) rows * columns / FEWEST_GROWN_BLOCKS);
        int cells = (int) Math.max(USUAL_BLOCK_CELLS, grown);
        shift = Integer.numberOfTrailingZeros(Math.max(ALIGNMENT, Integer.highestOneBit(cells / Math.max(1, columns))));
    }

    /** Returns the rows in each block but the last: a power of two, and a multiple of {@link #ALIGNMENT}. */
    public final int rowsPerBlock() {
        return 1 << shift;
    }

    /** Returns the index of a row's first cell in its block. */
    public final int offset(int row) {
        return (row & ((1 << shift) - 1)) * columns();
    }

    public abstract void set(int row, int column, double value);

    public abstract void setRow(int row, double[] values);

    /** Adds {@code weight * (row - origin)} to the sums, in double. */
    public abstract void addRow(int row, double weight, double[] origin, double[] sums);

    /** Returns the squared Euclidean distance from a row to a point, in double. */
    public abstract double squaredDistance(int row, double[] point);

    final int blockIndex(int row) {
        return row >>> shift;
    }

    final int blockCount() {
        return rows() == 0 ? 0 : blockIndex(rows() - 1) + 1;
    }

    final int cellsIn(int block) {
        return Math.min(1 << shift, rows() - (block << shift)) * columns();
    }
}
