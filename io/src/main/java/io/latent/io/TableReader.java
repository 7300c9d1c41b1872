package io.latent.io;

import io.latent.data.Table;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads a table from a file, in the format that its extension names. Immutable. */
public final class TableReader {
    /** The reader's options, which every command that reads a table takes. */
    public static final Options OPTIONS = Options.of("reading", List.of());

    private TableReader() {}

    public static TableReader defaults() {
        return of(OPTIONS);
    }

    /** Takes values for {@link #OPTIONS}. */
    public static TableReader of(Options options) {
        return new TableReader();
    }

    public Table read(Path path) throws IOException {
        return read(path, Context.defaults());
    }

    public Table read(Path path, Context context) throws IOException {
        if (Format.of(path).orElse(Format.CSV) == Format.NPY) {
            return Table.of(NpyReader.read(path, context));
        }
        try (InputStream in = Files.newInputStream(path)) {
            return read(in, context);
        }
    }

    /** Reads CSV from a stream. */
    public Table read(InputStream in, Context context) throws IOException {
        return CsvTableReader.read(in, context);
    }
}
