package io.latent.data;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Objects;

/** A dense matrix of float32, which the kernels read where it lies. */
public final class FloatMatrix extends DenseMatrix {
    private final float[][] blocks;

    private FloatMatrix(int rows, int columns) {
        super(rows, columns, Float.BYTES);
        blocks = new float[blockCount()][];
    }

    public static FloatMatrix zeros(int rows, int columns) {
        return zeros(rows, columns, Context.defaults().threads(1));
    }

    /** Allocates on several threads: clearing a large matrix can take as long as filling it. */
    public static FloatMatrix zeros(int rows, int columns, Context context) {
        FloatMatrix matrix = new FloatMatrix(rows, columns);
        Blocks.of(matrix.blocks.length, 1)
                .forEach(context, (block, end) -> matrix.blocks[block] = new float[matrix.cellsIn(block)]);
        return matrix;
    }

    /**
     * Copies a tile.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    public static FloatMatrix copyOf(Tile tile) {
        FloatMatrix matrix = zeros(tile.rows(), tile.columns());
        for (int row = 0; row < tile.rows(); row++) {
            System.arraycopy(tile.data(), tile.start(row), matrix.block(row), matrix.offset(row), tile.columns());
        }
        return matrix;
    }

    /** Returns the array that holds a row, not a copy. Write to it only before the matrix is first used. */
    public float[] block(int row) {
        return blocks[blockIndex(row)];
    }

    /**
     * Returns a window on rows that lie in one block, as those between multiples of {@link #ALIGNMENT} do.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    public Tile tile(int from, int to) {
        if (blockIndex(from) != blockIndex(to - 1)) {
            throw new IllegalArgumentException("rows " + from + " to " + to + " are not in one block");
        }
        return new Tile(block(from), offset(from), to - from, columns(), columns());
    }

    @Override
    public double get(int row, int column) {
        return block(row)[offset(row) + Objects.checkIndex(column, columns())];
    }

    @Override
    public void set(int row, int column, double value) {
        changed();
        block(row)[offset(row) + Objects.checkIndex(column, columns())] = (float) value;
    }

    @Override
    public void copyRow(int row, double[] into) {
        float[] block = block(row);
        int offset = offset(row);
        for (int column = 0; column < columns(); column++) {
            into[column] = block[offset + column];
        }
    }

    @Override
    public void setRow(int row, double[] values) {
        changed();
        float[] block = block(row);
        int offset = offset(row);
        for (int column = 0; column < columns(); column++) {
            block[offset + column] = (float) values[column];
        }
    }

    @Override
    public FloatMatrix select(int[] picks) {
        FloatMatrix copy = zeros(picks.length, columns());
        for (int row = 0; row < picks.length; row++) {
            System.arraycopy(block(picks[row]), offset(picks[row]), copy.block(row), copy.offset(row), columns());
        }
        return copy;
    }

    @Override
    public void addRow(int row, double weight, double[] origin, double[] sums) {
        Widening.addScaled(weight, block(row), offset(row), origin, sums, columns());
    }

    @Override
    public double squaredDistance(int row, double[] point) {
        return Widening.squaredDistance(block(row), offset(row), point, columns());
    }

    @Override
    double largestMagnitudeOf(int from, int to) {
        return VECTORS.largestMagnitude(block(from), offset(from), (to - from) * columns());
    }
}
