package io.latent.model;

import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.SparseMatrix;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The one container for every model: a signature, a version, a {@link ModelState} and a CRC-32C of all before it.
 * docs/model-file.md gives the layout.
 */
public final class ModelFile {
    static final byte[] SIGNATURE = {(byte) 0x89, 'L', 'A', 'T', 'E', 'N', 'T', '\n'};
    static final int VERSION = 1;

    /** The kinds of entry. Their codes are part of the format. */
    enum Kind {
        DOUBLES('d', double[].class),
        FLOATS('f', float[].class),
        INTS('i', int[].class),
        LONGS('l', long[].class),
        BYTES('b', byte[].class),
        STRINGS('s', String[].class),
        DOUBLE_MATRIX('D', DoubleMatrix.class),
        FLOAT_MATRIX('F', FloatMatrix.class),
        SPARSE_MATRIX('S', SparseMatrix.class),
        MODEL('M', ModelState.class);

        final int code;
        final Class<?> type;

        Kind(char code, Class<?> type) {
            this.code = code;
            this.type = type;
        }
    }

    private ModelFile() {}

    /** Writes a state, and leaves the stream open. */
    public static void write(ModelState state, OutputStream out) throws IOException {
        new ModelWriter(out).writeFile(state);
    }

    /** Returns whether a file starts as a model file does. */
    public static boolean isOne(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE);
        }
    }

    public static ModelState read(Path path) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            try (InputStream pipe = Files.newInputStream(path)) {
                return read(pipe);
            }
        }
        try (FileChannel channel = FileChannel.open(path)) {
            return new ModelReader(channel, channel.size()).readFile();
        }
    }

    /** Reads a stream of under 2 GB to its end, and leaves it open. */
    public static ModelState read(InputStream in) throws IOException {
        // The length must be known first, to check each shape against it.
        byte[] bytes = in.readAllBytes();
        ReadableByteChannel channel = Channels.newChannel(new ByteArrayInputStream(bytes));
        return new ModelReader(channel, bytes.length).readFile();
    }

    static InvalidInputException damaged(String fault) {
        return new InvalidInputException("the model file is damaged: " + fault + ". Save the model again");
    }
}
