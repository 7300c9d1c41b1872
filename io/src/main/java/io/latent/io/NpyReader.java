package io.latent.io;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads NumPy's .npy files of float32, float64, int32 or int64 in C order, several blocks at a time. */
final class NpyReader {
    static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};

    private static final int BUFFER_BYTES = 1 << 18;
    private static final Pattern HEADER = Pattern.compile(
            "'descr': '<([fi])([48])', 'fortran_order': False, 'shape': \\((\\d{1,9}),? ?(\\d{1,9})?\\)");

    private NpyReader() {}

    static Matrix read(Path path, Context context) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            ByteBuffer start =
                    ByteBuffer.allocate((int) Math.min(channel.size(), 4096)).order(ByteOrder.LITTLE_ENDIAN);
            fill(channel, start, 0);
            if (start.limit() < 10 || !Arrays.equals(start.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
                throw new InvalidInputException(start.limit() == 0 ? "the file is empty" : "this is not a .npy file");
            }
            Matcher header = HEADER.matcher(new String(start.array(), StandardCharsets.ISO_8859_1));
            if (start.get(6) != 1 || !header.find()) {
                throw new InvalidInputException(
                        "the array must be little-endian floats or integers of 32 or 64 bits, in C order");
            }
            long first = 10L + start.getChar(8);
            boolean whole = header.group(1).equals("i");
            int size = Integer.parseInt(header.group(2));
            int rows = Integer.parseInt(header.group(3));
            int columns = header.group(4) == null ? 1 : Integer.parseInt(header.group(4));
            if ((double) rows * columns * size > (double) (channel.size() - first)) {
                throw InvalidInputException.of(
                        "the file is cut short: its header promises %d x %d values", rows, columns);
            }
            DenseMatrix matrix = size == 4 && !whole
                    ? FloatMatrix.zeros(rows, columns, context)
                    : DoubleMatrix.zeros(rows, columns, context);
            Blocks.of(rows, DenseMatrix.rowsPerBlock(columns))
                    .forEach(
                            context,
                            () -> ByteBuffer.allocateDirect(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN),
                            (buffer, from, to) -> {
                                int cells = (to - from) * columns;
                                for (int done = 0; done < cells; done += BUFFER_BYTES / size) {
                                    int count = Math.min(BUFFER_BYTES / size, cells - done);
                                    fill(
                                            channel,
                                            buffer.clear().limit(count * size),
                                            first + ((long) from * columns + done) * size);
                                    if (matrix instanceof FloatMatrix floats) {
                                        buffer.asFloatBuffer().get(floats.block(from), done, count);
                                    } else {
                                        decode(buffer, whole, size, ((DoubleMatrix) matrix).block(from), done, count);
                                    }
                                }
                            });
            return matrix;
        }
    }

    private static void decode(ByteBuffer buffer, boolean whole, int size, double[] into, int at, int count) {
        for (int i = at; i < at + count; i++) {
            into[i] = !whole ? buffer.getDouble() : size == 4 ? buffer.getInt() : (double) buffer.getLong();
        }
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
