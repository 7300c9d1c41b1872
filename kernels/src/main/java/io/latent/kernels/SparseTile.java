package io.latent.kernels;

import static io.latent.kernels.VectorKernels.VECTORS;

/**
 * A window on compressed sparse rows. Row {@code i} has its entries from {@code starts[firstRow + i]} up to the next
 * start.
 */
public record SparseTile(int[] starts, int[] indices, float[] values, int firstRow, int rows, int columns)
        implements Rows {

    public int start(int row) {
        return starts[firstRow + row];
    }

    public int end(int row) {
        return starts[firstRow + row + 1];
    }

    @Override
    public float squaredNorm(int row) {
        return VECTORS.dot(values, start(row), values, start(row), end(row) - start(row));
    }
}
