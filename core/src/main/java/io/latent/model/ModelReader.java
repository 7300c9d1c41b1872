package io.latent.model;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.SparseMatrix;
import io.latent.parallel.Context;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** Reads the layout of {@link ModelFile}. Each length is checked against the bytes left before it is allocated. */
final class ModelReader {
    private static final int DEEPEST_NESTING = 16;

    private final ReadableByteChannel channel;
    private final CRC32C checksum = new CRC32C();
    private final ByteBuffer buffer =
            ByteBuffer.allocateDirect(1 << 17).order(ByteOrder.LITTLE_ENDIAN).flip();
    private long unread;

    ModelReader(ReadableByteChannel channel, long size) {
        this.channel = channel;
        this.unread = size;
    }

    ModelState readFile() throws IOException {
        byte[] signature = new byte[ModelFile.SIGNATURE.length];
        if (unread < signature.length || !Arrays.equals(fill(signature), ModelFile.SIGNATURE)) {
            throw new InvalidInputException("this is not a Latent model file: --save writes one");
        }
        int version = readInt();
        if (version != ModelFile.VERSION) {
            throw InvalidInputException.of(
                    "the model file has format version %d, and this Latent reads version %d: it is damaged, or needs a"
                            + " newer Latent",
                    version, ModelFile.VERSION);
        }
        ModelState state = readState(0);
        if (readInt() != (int) checksum.getValue() || left() != 0) {
            throw ModelFile.damaged("its checksum does not match");
        }
        return state;
    }

    private ModelState readState(int depth) throws IOException {
        String algorithm = readString();
        String[] names = readStrings();
        String[] values = readStrings();
        if (names.length != values.length || depth > DEEPEST_NESTING) {
            throw ModelFile.damaged("its structure is broken");
        }
        Map<String, String> options = new LinkedHashMap<>();
        for (int i = 0; i < names.length; i++) {
            options.put(names[i], values[i]);
        }
        ModelState state = new ModelState(algorithm, options, readReport());
        for (int count = readLength(Integer.BYTES); count > 0; count--) {
            state.putEntry(readString(), readEntry(depth));
        }
        return state;
    }

    private FitReport readReport() throws IOException {
        String name = readString();
        double[] objective = fill(new double[readLength(Double.BYTES)]);
        String stop = readString();
        List<String> notes = List.of(readStrings());
        try {
            return new FitReport(name, Arrays.stream(objective).boxed().toList(), FitReport.Stop.valueOf(stop), notes);
        } catch (IllegalArgumentException | FitFailedException broken) {
            throw ModelFile.damaged("its fit report is broken");
        }
    }

    private Object readEntry(int depth) throws IOException {
        return switch (readKind()) {
            case DOUBLES -> fill(new double[readLength(Double.BYTES)]);
            case FLOATS -> fill(new float[readLength(Float.BYTES)]);
            case INTS -> fill(new int[readLength(Integer.BYTES)]);
            case LONGS -> fill(new long[readLength(Long.BYTES)]);
            case BYTES -> fill(new byte[readLength(1)]);
            case STRINGS -> readStrings();
            case DOUBLE_MATRIX -> readDense(Double.BYTES);
            case FLOAT_MATRIX -> readDense(Float.BYTES);
            case SPARSE_MATRIX -> readSparse();
            case MODEL -> readState(depth + 1);
        };
    }

    private ModelFile.Kind readKind() throws IOException {
        int code = readInt();
        for (ModelFile.Kind kind : ModelFile.Kind.values()) {
            if (kind.code == code) {
                return kind;
            }
        }
        throw ModelFile.damaged("an entry is of no known kind");
    }

    private DenseMatrix readDense(int bytesPerCell) throws IOException {
        int rows = readLength(0);
        int columns = readLength((long) rows * bytesPerCell);
        DenseMatrix matrix = bytesPerCell == Float.BYTES
                ? FloatMatrix.zeros(rows, columns, Context.defaults())
                : DoubleMatrix.zeros(rows, columns, Context.defaults());
        for (long row = 0; row < rows; row += matrix.rowsPerBlock()) {
            fill(PrimitiveArrays.block(matrix, (int) row));
        }
        return matrix;
    }

    private SparseMatrix readSparse() throws IOException {
        int rows = readLength(Integer.BYTES);
        int columns = readLength(0);
        int[] starts = fill(new int[rows + 1]);
        int[] indices = fill(new int[checkLength(starts[rows], Integer.BYTES + Float.BYTES)]);
        float[] values = fill(new float[indices.length]);
        try {
            return SparseMatrix.ofRows(columns, starts, indices, values);
        } catch (InvalidInputException broken) {
            throw ModelFile.damaged("a sparse matrix is broken");
        }
    }

    private String[] readStrings() throws IOException {
        String[] strings = new String[readLength(Integer.BYTES)];
        for (int i = 0; i < strings.length; i++) {
            strings[i] = readString();
        }
        return strings;
    }

    private String readString() throws IOException {
        return new String(fill(new byte[readLength(1)]), StandardCharsets.UTF_8);
    }

    private int readLength(long bytesEach) throws IOException {
        return checkLength(readInt(), bytesEach);
    }

    private int checkLength(int length, long bytesEach) {
        if (length < 0 || length > Integer.MAX_VALUE - 16 || (double) length * (double) bytesEach > (double) left()) {
            throw ModelFile.damaged("it claims more data than it holds");
        }
        return length;
    }

    private int readInt() throws IOException {
        return fill(new int[1])[0];
    }

    private <T> T fill(T array) throws IOException {
        int length = Array.getLength(array);
        for (int done = 0; done < length; ) {
            int count = PrimitiveArrays.get(buffer, array, done, length - done);
            if (count == 0) {
                refill();
            }
            done += count;
        }
        return array;
    }

    private void refill() throws IOException {
        int start = buffer.compact().position();
        int count = channel.read(buffer);
        if (count <= 0) {
            throw ModelFile.damaged("it is cut short");
        }
        // The file's last four bytes are the checksum itself.
        int covered = (int) Math.max(0, Math.min(count, unread - Integer.BYTES));
        checksum.update(buffer.slice(start, covered));
        unread -= count;
        buffer.flip();
    }

    private long left() {
        return unread + buffer.remaining();
    }
}
