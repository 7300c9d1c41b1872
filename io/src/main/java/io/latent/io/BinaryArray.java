package io.latent.io;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/**
 * An array of numbers in a file, any range of whose rows can be read. Dimensions after the first are flattened.
 *
 * @param start where its first byte lies
 * @param byColumn whether the first index varies fastest, as in Fortran
 * @param counted whether each row starts with its length as four bytes, as in fvecs
 */
record BinaryArray(
        FileChannel channel,
        long start,
        Element element,
        ByteOrder order,
        long[] shape,
        boolean byColumn,
        boolean counted) {
    private static final int BUFFER_BYTES = 1 << 18;

    /** Checks the shape against the file, before anything is allocated. */
    BinaryArray checked() throws IOException {
        double columns = 1;
        for (int axis = 1; axis < shape.length; axis++) {
            columns *= (double) shape[axis];
        }
        if ((double) shape[0] * columns * element.bytes() > (double) (channel.size() - start)) {
            throw InvalidInputException.of(
                    "the file is cut short: its header promises %d x %.0f values", shape[0], columns);
        }
        if (columns == 0 || shape[0] == 0) {
            throw new InvalidInputException("the array is empty");
        }
        Limits.require((double) shape[0], Limits.ROWS, "rows");
        Limits.require(columns, Limits.COLUMNS, "columns");
        return this;
    }

    int rows() {
        return (int) shape[0];
    }

    int columns() {
        long columns = 1;
        for (int axis = 1; axis < shape.length; axis++) {
            columns *= shape[axis];
        }
        return (int) columns;
    }

    int rowBytes() {
        return columns() * element.bytes() + (counted ? Integer.BYTES : 0);
    }

    Matrix read(int firstRow, int count, Context context) {
        int columns = columns();
        DenseMatrix matrix = element.fitsFloat()
                ? FloatMatrix.zeros(count, columns, context)
                : DoubleMatrix.zeros(count, columns, context);
        int bufferBytes = (int) Math.min((long) count * rowBytes(), Math.max(BUFFER_BYTES, rowBytes()));
        Blocks.of(count, byColumn ? Matrix.ALIGNMENT : matrix.rowsPerBlock())
                .forEach(context, () -> ByteBuffer.allocateDirect(bufferBytes).order(order), (buffer, from, to) -> {
                    if (byColumn) {
                        readColumns(buffer, firstRow, matrix, from, to);
                    } else {
                        readRows(buffer, firstRow, matrix, from, to);
                    }
                });
        return matrix;
    }

    private void readRows(ByteBuffer buffer, int firstRow, DenseMatrix matrix, int from, int to) {
        int rowBytes = rowBytes();
        double[] cells = new double[matrix.columns()];
        for (int row = from, count; row < to; row += count) {
            count = Math.min(to - row, buffer.capacity() / rowBytes);
            fill(channel, buffer.clear().limit(count * rowBytes), start + (long) (firstRow + row) * rowBytes);
            if (element == Element.FLOAT32 && !counted) {
                buffer.asFloatBuffer().get(((FloatMatrix) matrix).block(row), matrix.offset(row), count * cells.length);
            } else if (element == Element.FLOAT64) {
                buffer.asDoubleBuffer()
                        .get(((DoubleMatrix) matrix).block(row), matrix.offset(row), count * cells.length);
            } else {
                for (int i = 0; i < count; i++) {
                    decode(buffer, i * rowBytes, firstRow + row + i, cells);
                    matrix.setRow(row + i, cells);
                }
            }
        }
    }

    private void decode(ByteBuffer buffer, int at, int row, double[] cells) {
        if (counted && buffer.getInt(at) != cells.length) {
            throw InvalidInputException.of(
                    "vector %d has %d values, and the first has %d", row + 1, buffer.getInt(at), cells.length);
        }
        int first = counted ? at + Integer.BYTES : at;
        int size = element.bytes();
        for (int column = 0; column < cells.length; column++) {
            cells[column] = element.get(buffer, first + column * size);
        }
    }

    private void readColumns(ByteBuffer buffer, int firstRow, DenseMatrix matrix, int from, int to) {
        int size = element.bytes();
        for (int column = 0; column < matrix.columns(); column++) {
            long first = storedPlace(column) * rows() + firstRow + from;
            fill(channel, buffer.clear().limit((to - from) * size), start + first * size);
            for (int row = from; row < to; row++) {
                matrix.set(row, column, element.get(buffer, (row - from) * size));
            }
        }
    }

    /** Returns a column's place when the axes after the first are stored in reverse. */
    private long storedPlace(int column) {
        long place = 0;
        long rest = column;
        for (int axis = shape.length - 1; axis > 0; axis--) {
            place = place * shape[axis] + rest % shape[axis];
            rest /= shape[axis];
        }
        return place;
    }

    /** Returns up to so many of a file's first bytes. */
    static ByteBuffer head(FileChannel channel, int count) throws IOException {
        ByteBuffer head = ByteBuffer.allocate((int) Math.min(channel.size(), count));
        fill(channel, head, 0);
        return head;
    }

    private static void fill(FileChannel channel, ByteBuffer buffer, long position) {
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException("the file shrank while it was read");
                }
            }
            buffer.flip();
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }
}
