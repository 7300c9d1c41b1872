package io.latent.data;

/** A matrix with every cell stored, row after row, in blocks of rows. Fill it before you share it. */
public abstract sealed class DenseMatrix extends Matrix permits FloatMatrix, DoubleMatrix {
    /** The most columns that a dense matrix can have. */
    public static final int MOST_COLUMNS = 2_000_000;

    private static final int CELLS_PER_BLOCK = 1 << 21;

    private final int shift;

    DenseMatrix(int rows, int columns, int bytesPerCell) {
        super(rows, columns);
        if (columns > MOST_COLUMNS) {
            throw InvalidInputException.of("a dense matrix has at most %,d columns, not %,d", MOST_COLUMNS, columns);
        }
        double bytes = (double) rows * columns * bytesPerCell;
        if (bytes > CELLS_PER_BLOCK) {
            Memory.require(bytes, "a matrix of " + rows + " x " + columns);
        }
        shift = Integer.numberOfTrailingZeros(rowsPerBlock(columns));
    }

    /** Returns the rows in each block but the last: a power of two, and a multiple of {@link #ALIGNMENT}. */
    public static int rowsPerBlock(int columns) {
        return Math.max(ALIGNMENT, Integer.highestOneBit(CELLS_PER_BLOCK / Math.max(1, columns)));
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
