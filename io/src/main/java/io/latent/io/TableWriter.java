package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.model.internal.AtomicFiles;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/**
 * Writes tables, whole or not at all, in the format that the file's extension names: CSV, TSV, xlsx, Parquet, JSON Lines
 * or npy. After .csv, .tsv, .jsonl or .npy, a further .gz packs the file.
 */
public final class TableWriter {
    private static final Set<Format> STREAMED = Set.of(Format.CSV, Format.TSV, Format.JSONL, Format.NPY);

    private TableWriter() {}

    /** Throws unless the path's extension names a format that can be written. */
    public static void requireFormat(Path path) {
        formatOf(path);
    }

    private static Format formatOf(Path path) {
        return Format.named(path.toString())
                .filter(format -> STREAMED.contains(format)
                        || (!isPacked(path) && (format == Format.XLSX || format == Format.PARQUET)))
                .orElseThrow(() -> InvalidInputException.of(
                        "%s: the name must end in .csv, .tsv, .xlsx, .parquet, .jsonl or .npy, to say which format to write",
                        path));
    }

    private static boolean isPacked(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    public static void write(Table table, Path path) throws IOException {
        write(table, path, Context.defaults());
    }

    public static void write(Table table, Path path, Context context) throws IOException {
        Format format = formatOf(path);
        if (format == Format.PARQUET) {
            AtomicFiles.writeFile(path, draft -> ParquetWriter.write(table, draft, context));
            return;
        }
        AtomicFiles.write(path, file -> {
            try (OutputStream out = isPacked(path) ? new GZIPOutputStream(file, 1 << 16) : file) {
                switch (format) {
                    case XLSX -> XlsxWriter.write(table, out);
                    case JSONL -> JsonLinesWriter.write(table, out);
                    case NPY -> NpyWriter.write(table, out);
                    default -> DelimitedWriter.write(table, format == Format.TSV ? '\t' : ',', out, context);
                }
            }
        });
    }

    /** Writes CSV to a stream, and leaves it open. */
    public static void write(Table table, OutputStream out) throws IOException {
        write(table, out, Context.defaults());
    }

    public static void write(Table table, OutputStream out, Context context) throws IOException {
        DelimitedWriter.write(table, ',', out, context);
    }

    /** Returns whether the path's format holds numbers alone, so that a result goes there without its input's columns. */
    public static boolean holdsNumbersAlone(Path path) {
        return Format.named(path.toString()).orElse(Format.CSV) == Format.NPY;
    }
}
