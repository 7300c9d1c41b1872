package io.latent.io;

import io.latent.data.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** The formats of tables. A file that is read is known by its first bytes, and one that is written by its extension. */
public enum Format {
    /** Delimited text, whatever its separator. */
    CSV("csv"),
    TSV("tsv tab"),
    XLSX("xlsx xlsm"),
    PARQUET("parquet pq"),
    JSONL("jsonl ndjson"),
    NPY("npy"),
    /** Matrix Market. */
    MTX("mtx"),
    LIBSVM("libsvm svm svmlight"),
    FVECS("fvecs"),
    IVECS("ivecs"),
    BVECS("bvecs"),
    IDX("idx");

    /** How many bytes tell a format. */
    static final int HEAD_BYTES = 4096;

    private final String extensions;

    Format(String extensions) {
        this.extensions = extensions;
    }

    /** Returns the format that a file's name ends in, before any .gz. */
    static Optional<Format> named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (Format format : values()) {
            for (String extension : format.extensions.split(" ", -1)) {
                if (lower.endsWith("." + extension) || lower.endsWith("." + extension + ".gz")) {
                    return Optional.of(format);
                }
            }
        }
        return Optional.empty();
    }

    /** Returns the format of unpacked bytes. The name counts only where they show none. */
    static Format of(byte[] head, String name, Charset charset) throws IOException {
        Format named = named(name).orElse(CSV);
        String bytes = new String(head, StandardCharsets.ISO_8859_1);
        if (named == FVECS || named == IVECS || named == BVECS) {
            return named;
        }
        if (bytes.startsWith(ArrayHeaders.NPY_MAGIC)) {
            return NPY;
        }
        if (bytes.startsWith("PAR1") && bytes.indexOf(0) > 0) {
            return PARQUET;
        }
        if (bytes.startsWith("PK\3\4")) {
            return XLSX;
        }
        if (ArrayHeaders.idxElement(ByteBuffer.wrap(head)) != null) {
            return IDX;
        }
        refuseOthers(bytes);
        DecodedText.Encoded encoded = DecodedText.Encoded.of(new ByteArrayInputStream(head), charset);
        return ofText(new String(encoded.bytes().readAllBytes(), encoded.charset()).stripLeading(), named, name);
    }

    private static void refuseOthers(String bytes) {
        if (bytes.startsWith("\u0089LATENT\n")) {
            throw new InvalidInputException("this is a saved model, where data is needed. See latent apply --help");
        }
        if (bytes.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            throw new InvalidInputException(
                    "this is an old .xls workbook, or one with a password. Save it as plain .xlsx or CSV");
        }
        if (bytes.startsWith("1AY&SY", 4)
                || bytes.startsWith("\u00fd7zXZ")
                || bytes.startsWith("(\u00b5/\u00fd")
                || bytes.startsWith("ustar", 257)) {
            throw new InvalidInputException(
                    "this is an archive, and only a single gzipped file can be read. Unpack it first");
        }
    }

    private static Format ofText(String text, Format named, String name) {
        if (text.regionMatches(true, 0, "%%MatrixMarket", 0, 14)) {
            return MTX;
        }
        boolean object =
                text.startsWith("{") && text.substring(1).stripLeading().startsWith("\"");
        boolean objects =
                text.startsWith("[") && text.substring(1).stripLeading().startsWith("{");
        if (object || objects || name.endsWith(".json")) {
            return JSONL;
        }
        if (named == CSV && text.contains(":") && !name.endsWith(".csv") && LibsvmReader.recognises(text)) {
            return LIBSVM;
        }
        // Other tools export text under a spreadsheet's extension.
        return named == XLSX && !text.contains("\0") ? CSV : named;
    }
}
