package io.latent.kernels;

import static io.latent.kernels.VectorKernels.VECTORS;

import java.io.Serializable;
import java.util.Arrays;

/** A window on a row-major array: cell (i, j) is {@code data[offset + i * stride + j]}. Windows share their data. */
public record Tile(float[] data, int offset, int rows, int columns, int stride) implements Rows, Serializable {
    private static final int TRANSPOSE_STRIP = 8;

    public static Tile zeros(int rows, int columns) {
        return of(new float[Math.multiplyExact(rows, columns)], rows, columns);
    }

    /** Returns a window on the start of the array, with no gaps between rows. */
    public static Tile of(float[] data, int rows, int columns) {
        return new Tile(data, 0, rows, columns, columns);
    }

    /** Returns the index in {@link #data} of a row's first cell. */
    public int start(int row) {
        return offset + row * stride;
    }

    public float get(int row, int column) {
        return data[start(row) + column];
    }

    public void set(int row, int column, float value) {
        data[start(row) + column] = value;
    }

    public Tile rowRange(int from, int to) {
        return new Tile(data, start(from), to - from, columns, stride);
    }

    public Tile columnRange(int from, int to) {
        return new Tile(data, offset + from, rows, to - from, stride);
    }

    @Override
    public float squaredNorm(int row) {
        return VECTORS.dot(data, start(row), data, start(row), columns);
    }

    public void fill(float value) {
        if (stride == columns) {
            Arrays.fill(data, offset, start(rows), value);
            return;
        }
        for (int row = 0; row < rows; row++) {
            Arrays.fill(data, start(row), start(row) + columns, value);
        }
    }

    public void copyTo(Tile target) {
        for (int row = 0; row < rows; row++) {
            System.arraycopy(data, start(row), target.data, target.start(row), columns);
        }
    }

    /** Writes the transpose, a strip of rows at a time so that both sides stay in cache. */
    public void transposeTo(Tile target) {
        int top = 0;
        for (; top + TRANSPOSE_STRIP <= rows; top += TRANSPOSE_STRIP) {
            transposeStrip(start(top), target.data, target.offset + top, target.stride);
        }
        for (; top < rows; top++) {
            for (int column = 0; column < columns; column++) {
                target.set(column, top, get(top, column));
            }
        }
    }

    // Written out, since setting up a loop of eight steps costs as much as running it.
    private void transposeStrip(int from, float[] target, int to, int targetStride) {
        for (int column = 0, at = to; column < columns; column++, at += targetStride) {
            target[at] = data[from + column];
            target[at + 1] = data[from + stride + column];
            target[at + 2] = data[from + 2 * stride + column];
            target[at + 3] = data[from + 3 * stride + column];
            target[at + 4] = data[from + 4 * stride + column];
            target[at + 5] = data[from + 5 * stride + column];
            target[at + 6] = data[from + 6 * stride + column];
            target[at + 7] = data[from + 7 * stride + column];
        }
    }
}
