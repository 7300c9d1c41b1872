package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.model.AtomicFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes tables, whole or not at all, in the format that the file's extension names. */
public final class TableWriter {
    private TableWriter() {}

    /** Throws unless the path's extension names a format that can be written. */
    public static void requireFormat(Path path) {
        if (Format.of(path).isEmpty()) {
            throw InvalidInputException.of("%s: the name must end in .csv or .npy, to say which format to write", path);
        }
    }

    public static void write(Table table, Path path) throws IOException {
        requireFormat(path);
        boolean npy = Format.of(path).orElseThrow() == Format.NPY;
        AtomicFiles.write(path, out -> {
            if (npy) {
                NpyWriter.write(table, out);
            } else {
                write(table, out);
            }
        });
    }

    /** Writes CSV to a stream, and leaves it open. */
    public static void write(Table table, OutputStream out) throws IOException {
        CsvTableWriter.write(table, out);
    }

    /** Returns whether the path's format holds numbers alone, so that a result goes there without its input's columns. */
    public static boolean holdsNumbersAlone(Path path) {
        return Format.of(path).orElse(Format.CSV) == Format.NPY;
    }
}
