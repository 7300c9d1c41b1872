package io.latent.density;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Frame;
import io.latent.kernels.GaussianKernels;
import io.latent.kernels.Strides;
import io.latent.kernels.Tile;

/** One thread's room for a few rows, in a frame and laid out for {@link GaussianKernels}. */
final class TransposedRows {
    private static final int STRIP = 16;
    // Rows this short are cheaper to gather by column than to pack one by one.
    private static final int NARROW = 16;

    private final Frame frame;
    private final Tile strip;
    private final Tile transposed;

    TransposedRows(Frame frame, int columns) {
        this.frame = frame;
        strip = Tile.zeros(STRIP, columns);
        transposed = Tile.zeros(columns, GaussianKernels.STRIDE);
    }

    /** Returns the cells of so many rows. Those past the last are left over from before. */
    float[] load(Matrix data, int from, int rows) {
        if (data instanceof FloatMatrix floats && data.columns() <= NARROW) {
            int inBlock = Math.min(rows, Matrix.ALIGNMENT - from % Matrix.ALIGNMENT);
            for (int column = 0; column < data.columns(); column++) {
                gather(floats, from, inBlock, column, 0);
                if (inBlock < rows) {
                    gather(floats, from + inBlock, rows - inBlock, column, inBlock);
                }
                frame.enter(column, transposed.data(), transposed.start(column), rows);
            }
            return transposed.data();
        }
        for (int top = 0; top < rows; top += STRIP) {
            Tile part = strip.rowRange(0, Math.min(STRIP, rows - top));
            frame.pack(data, from + top, part);
            part.transposeTo(transposed.columnRange(top, top + part.rows()));
        }
        return transposed.data();
    }

    private void gather(FloatMatrix data, int from, int rows, int column, int place) {
        int at = transposed.start(column) + place;
        Strides.gather(data.block(from), data.offset(from) + column, data.columns(), transposed.data(), at, rows);
    }
}
