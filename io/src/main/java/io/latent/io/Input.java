package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.model.internal.TemporaryFile;
import io.latent.parallel.Context;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** An open file or stream, unpacked and of a known format, which it hands to that format's reader. */
final class Input implements Closeable {
    private final InputStream bytes;
    private final @Nullable Path file;
    private final Format format;
    private final ReadSettings settings;
    private @Nullable TemporaryFile spool;

    private Input(InputStream bytes, @Nullable Path file, Format format, ReadSettings settings) {
        this.bytes = bytes;
        this.file = file;
        this.format = format;
        this.settings = settings;
    }

    static Input of(Path path, ReadSettings settings) throws IOException {
        if (Files.isDirectory(path)) {
            return new Input(InputStream.nullInputStream(), path, Format.PARQUET, settings);
        }
        InputStream in = new BufferedInputStream(open(path));
        try {
            boolean asItIs = Files.isRegularFile(path) && !Gzip.starts(Gzip.peek(in, 3));
            return of(in, asItIs ? path : null, path.toString(), settings);
        } catch (IOException | RuntimeException failed) {
            in.close();
            throw failed;
        }
    }

    static Input of(InputStream in, ReadSettings settings) throws IOException {
        return of(CloseShieldInputStream.wrap(in), null, "", settings);
    }

    /** Opens a file or a named pipe, on which a channel's stream would try to seek. */
    static InputStream open(Path path) throws IOException {
        boolean pipe = Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
        return pipe ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
    }

    private static Input of(InputStream in, @Nullable Path file, String name, ReadSettings settings)
            throws IOException {
        InputStream bytes = Gzip.unpacked(in);
        byte[] head = Gzip.peek(bytes, Format.HEAD_BYTES);
        if (head.length == 0) {
            throw new InvalidInputException("the file is empty");
        }
        Optional<Format> asked = settings.options().find(TableReader.FORMAT);
        Format format = asked.isPresent() ? asked.get() : Format.of(head, name, settings.charset());
        if (format != Format.XLSX && settings.options().find(TableReader.SHEET).isPresent()) {
            throw new InvalidInputException("--sheet is for xlsx workbooks, and this is not one");
        }
        return new Input(bytes, file, format, settings);
    }

    Table read(Context context) throws IOException {
        return switch (format) {
            case CSV, TSV -> new DelimitedReader(bytes, file, settings, context).read();
            case XLSX -> XlsxReader.read(asFile(), settings, context);
            case PARQUET -> ParquetReader.read(asFile(), settings, context);
            case JSONL -> JsonLinesReader.read(text().text(), settings, context);
            case MTX -> Table.of(MatrixMarketReader.read(new WordScanner(text().utf8(), '%', context)));
            case LIBSVM -> LibsvmReader.read(new WordScanner(text().utf8(), '#', context));
            case NPY, FVECS, IVECS, BVECS, IDX -> {
                try (FileChannel channel = FileChannel.open(asFile())) {
                    BinaryArray array = ArrayHeaders.of(format, channel);
                    yield Table.of(array.read(0, array.rows(), context));
                }
            }
        };
    }

    void forEachBlock(long blockBytes, Context context, Consumer<Table> action) throws IOException {
        switch (format) {
            case CSV, TSV -> new DelimitedReader(bytes, file, settings, context).forEachBlock(blockBytes, action);
            case NPY, FVECS, IVECS, BVECS, IDX -> forEachArrayBlock(blockBytes, context, action);
            default -> action.accept(read(context));
        }
    }

    private void forEachArrayBlock(long blockBytes, Context context, Consumer<Table> action) throws IOException {
        try (FileChannel channel = FileChannel.open(asFile())) {
            BinaryArray array = ArrayHeaders.of(format, channel);
            int blockRows = (int) Math.max(1, blockBytes / array.rowBytes());
            for (int done = 0, count; done < array.rows(); done += count) {
                count = Math.min(blockRows, array.rows() - done);
                int first = done;
                Table.Origin origin = new Table.Origin(row -> "row " + (first + row + 1), List.of(), false);
                action.accept(Table.of(array.read(first, count, context)).from(origin));
            }
        }
    }

    private DecodedText.Encoded text() throws IOException {
        return DecodedText.Encoded.of(bytes, settings.charset());
    }

    /** Returns the bytes as a file, for a format that is not read from front to back. */
    private Path asFile() throws IOException {
        if (file != null) {
            return file;
        }
        spool = TemporaryFile.create();
        Path copy = spool.path();
        try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
            bytes.transferTo(out);
        } catch (IOException failed) {
            throw new IOException("it could not be copied to " + copy.getParent() + ": " + failed.getMessage(), failed);
        }
        return copy;
    }

    @Override
    public void close() throws IOException {
        try (bytes) {
            if (spool != null) {
                spool.close();
            }
        }
    }
}
