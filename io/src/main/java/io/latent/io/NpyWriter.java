package io.latent.io;

import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes a table of numbers as a .npy array: of one dimension if it has one column, and of integers if they are labels. */
final class NpyWriter {
    private NpyWriter() {}

    static void write(Table table, OutputStream out) throws IOException {
        Matrix matrix = table.toMatrix();
        boolean whole = table.columns().stream().allMatch(column -> ((NumberColumn) column).whole())
                && !Double.isNaN(matrix.largestMagnitude(Context.defaults()));
        String type = whole ? "<i8" : matrix instanceof DoubleMatrix ? "<f8" : "<f4";
        String shape = matrix.rows() + "," + (matrix.columns() == 1 ? "" : " " + matrix.columns());
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }";
        header += " ".repeat(63 - (10 + header.length()) % 64) + "\n";
        ByteBuffer buffer =
                ByteBuffer.allocate((1 << 16) + 8 * matrix.columns()).order(ByteOrder.LITTLE_ENDIAN);
        buffer.put(ArrayHeaders.NPY_MAGIC.getBytes(StandardCharsets.ISO_8859_1))
                .put((byte) 1)
                .put((byte) 0)
                .putShort((short) header.length());
        buffer.put(header.getBytes(StandardCharsets.US_ASCII));
        double[] cells = new double[matrix.columns()];
        for (int row = 0; row < matrix.rows(); row++) {
            if (buffer.remaining() < 8 * cells.length) {
                out.write(buffer.array(), 0, buffer.position());
                buffer.clear();
            }
            matrix.copyRow(row, cells);
            for (double cell : cells) {
                if (whole) {
                    buffer.putLong((long) cell);
                } else if (matrix instanceof DoubleMatrix) {
                    buffer.putDouble(cell);
                } else {
                    buffer.putFloat((float) cell);
                }
            }
        }
        out.write(buffer.array(), 0, buffer.position());
    }
}
