package io.latent.data;

import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Objects;

/** A dense matrix of float64, which keeps the detail of data that lies far from zero. */
public final class DoubleMatrix extends DenseMatrix {
    private final double[][] blocks;

    private DoubleMatrix(int rows, int columns) {
        super(rows, columns, Double.BYTES);
        blocks = new double[blockCount()][];
    }

    public static DoubleMatrix zeros(int rows, int columns) {
        return zeros(rows, columns, Context.defaults().threads(1));
    }

    /** Allocates on several threads: clearing a large matrix can take as long as filling it. */
    public static DoubleMatrix zeros(int rows, int columns, Context context) {
        DoubleMatrix matrix = new DoubleMatrix(rows, columns);
        Blocks.of(matrix.blocks.length, 1)
                .forEach(context, (block, end) -> matrix.blocks[block] = new double[matrix.cellsIn(block)]);
        return matrix;
    }

    /** Returns the array that holds a row, not a copy. Write to it only before the matrix is first used. */
    public double[] block(int row) {
        return blocks[blockIndex(row)];
    }

    @Override
    public double get(int row, int column) {
        return block(row)[offset(row) + Objects.checkIndex(column, columns())];
    }

    @Override
    public void set(int row, int column, double value) {
        changed();
        block(row)[offset(row) + Objects.checkIndex(column, columns())] = value;
    }

    @Override
    public void copyRow(int row, double[] into) {
        System.arraycopy(block(row), offset(row), into, 0, columns());
    }

    @Override
    public void setRow(int row, double[] values) {
        changed();
        System.arraycopy(values, 0, block(row), offset(row), columns());
    }

    @Override
    public DoubleMatrix select(int[] picks) {
        DoubleMatrix copy = zeros(picks.length, columns());
        for (int row = 0; row < picks.length; row++) {
            System.arraycopy(block(picks[row]), offset(picks[row]), copy.block(row), copy.offset(row), columns());
        }
        return copy;
    }

    @Override
    public void addRow(int row, double weight, double[] origin, double[] sums) {
        double[] block = block(row);
        int offset = offset(row);
        for (int column = 0; column < columns(); column++) {
            sums[column] += weight * (block[offset + column] - origin[column]);
        }
    }

    @Override
    public double squaredDistance(int row, double[] point) {
        return Doubles.squaredDistance(block(row), offset(row), point);
    }

    @Override
    double largestMagnitudeOf(int from, int to) {
        double[] block = block(from);
        int end = offset(from) + (to - from) * columns();
        // Without their signs, doubles are ordered as their bits are, with NaN on top.
        long largest = 0;
        for (int cell = offset(from); cell < end; cell++) {
            largest = Math.max(largest, Double.doubleToRawLongBits(block[cell]) & Long.MAX_VALUE);
        }
        return Double.longBitsToDouble(largest);
    }
}
