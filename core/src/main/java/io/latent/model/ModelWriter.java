package io.latent.model;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.SparseTile;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.zip.CRC32C;

/** Writes the layout of {@link ModelFile}. */
final class ModelWriter {
    private final OutputStream out;
    private final CRC32C checksum = new CRC32C();
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);

    ModelWriter(OutputStream out) {
        this.out = out;
    }

    void writeFile(ModelState state) throws IOException {
        buffer.put(ModelFile.SIGNATURE).putInt(ModelFile.VERSION);
        writeState(state);
        drain();
        writeInt((int) checksum.getValue());
        drain();
        out.flush();
    }

    private void writeState(ModelState state) throws IOException {
        writeString(state.algorithm());
        writeStrings(state.options().keySet());
        writeStrings(state.options().values());
        FitReport report = state.report();
        writeString(report.objectiveName());
        writeArray(report.objective().stream().mapToDouble(value -> value).toArray());
        writeString(report.stop().name());
        writeStrings(report.notes());
        writeInt(state.entries().size());
        for (Map.Entry<String, Object> entry : state.entries().entrySet()) {
            writeString(entry.getKey());
            writeEntry(entry.getValue());
        }
    }

    private void writeEntry(Object value) throws IOException {
        for (ModelFile.Kind kind : ModelFile.Kind.values()) {
            if (kind.type.isInstance(value)) {
                writeInt(kind.code);
            }
        }
        if (value instanceof ModelState nested) {
            writeState(nested);
        } else if (value instanceof String[] strings) {
            writeStrings(Arrays.asList(strings));
        } else if (value instanceof Matrix matrix) {
            writeMatrix(matrix);
        } else {
            writeArray(value);
        }
    }

    private void writeMatrix(Matrix matrix) throws IOException {
        writeInt(matrix.rows());
        writeInt(matrix.columns());
        if (matrix instanceof SparseMatrix sparse) {
            SparseTile all = sparse.tile(0, sparse.rows());
            writeCells(all.starts(), sparse.rows() + 1);
            writeCells(all.indices(), sparse.entries());
            writeCells(all.values(), sparse.entries());
            return;
        }
        DenseMatrix dense = (DenseMatrix) matrix;
        for (long row = 0; row < dense.rows(); row += dense.rowsPerBlock()) {
            Object block = PrimitiveArrays.block(dense, (int) row);
            writeCells(block, Array.getLength(block));
        }
    }

    private void writeStrings(Collection<String> strings) throws IOException {
        writeInt(strings.size());
        for (String string : strings) {
            writeString(string);
        }
    }

    private void writeString(String string) throws IOException {
        writeArray(string.getBytes(StandardCharsets.UTF_8));
    }

    private void writeArray(Object array) throws IOException {
        writeInt(Array.getLength(array));
        writeCells(array, Array.getLength(array));
    }

    private void writeCells(Object array, int length) throws IOException {
        for (int done = 0; done < length; ) {
            makeRoom();
            done += PrimitiveArrays.put(array, done, length - done, buffer);
        }
    }

    private void writeInt(int value) throws IOException {
        makeRoom();
        buffer.putInt(value);
    }

    private void makeRoom() throws IOException {
        if (buffer.remaining() < Long.BYTES) {
            drain();
        }
    }

    private void drain() throws IOException {
        checksum.update(buffer.array(), 0, buffer.position());
        out.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
