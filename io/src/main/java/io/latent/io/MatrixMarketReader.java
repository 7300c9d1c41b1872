package io.latent.io;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Reads the Matrix Market exchange format: coordinates as a sparse matrix, and an array as a dense one. */
final class MatrixMarketReader {
    private final WordScanner text;
    private final boolean pattern;
    /** What an entry is multiplied by across the diagonal, or 0 if it is not mirrored. */
    private final int mirror;

    private final int rows;
    private final int columns;

    private MatrixMarketReader(WordScanner text, String field, String symmetry) throws IOException {
        this.text = text;
        if (!List.of("real", "double", "integer", "unsigned-integer", "pattern").contains(field)) {
            throw text.fault(
                    "says that the values are '" + Limits.excerpt(field) + "', and only real ones can be read");
        }
        pattern = field.equals("pattern");
        mirror = switch (symmetry) {
            case "general" -> 0;
            case "symmetric", "hermitian" -> 1;
            case "skew-symmetric" -> -1;
            default -> throw text.fault("has the unknown symmetry '" + Limits.excerpt(symmetry) + "'");
        };
        if (!text.findLine()) {
            throw new InvalidInputException("the file ends before the matrix's size");
        }
        rows = Limits.require((double) text.index(' '), Limits.SPARSE_ROWS, "rows");
        columns = Limits.require((double) text.index(' '), Limits.SPARSE_COLUMNS, "columns");
        if (mirror != 0 && rows != columns) {
            throw text.fault("gives a symmetric matrix a shape that is not square");
        }
    }

    static Matrix read(WordScanner text) throws IOException {
        if (!text.findText()
                || !text.word().equalsIgnoreCase("%%MatrixMarket")
                || !text.word().equalsIgnoreCase("matrix")) {
            throw new InvalidInputException("a Matrix Market file starts with '%%MatrixMarket matrix'");
        }
        String storage = text.word().toLowerCase(Locale.ROOT);
        if (!storage.equals("coordinate") && !storage.equals("array")) {
            throw text.fault("must say 'coordinate' or 'array'");
        }
        MatrixMarketReader reader = new MatrixMarketReader(
                text, text.word().toLowerCase(Locale.ROOT), text.word().toLowerCase(Locale.ROOT));
        return storage.equals("array") ? reader.array() : reader.coordinates();
    }

    private Matrix coordinates() throws IOException {
        long promised = text.index(' ');
        SparseMatrix.Builder builder = SparseMatrix.builder();
        long count = 0;
        for (; text.findLine(); count++) {
            addEntry(builder);
        }
        requireCount(count, promised);
        return builder.build(rows, columns);
    }

    private void addEntry(SparseMatrix.Builder builder) {
        long row = text.index(' ');
        long column = text.index(' ');
        if (row < 1 || row > rows || column < 1 || column > columns) {
            throw text.fault("has an entry outside " + rows + " x " + columns + ", whose indices start at 1");
        }
        float value = pattern ? 1 : text.entry();
        text.requireLineEnd();
        builder.add((int) row - 1, (int) column - 1, value);
        if (mirror != 0 && row != column) {
            builder.add((int) column - 1, (int) row - 1, mirror * value);
        }
    }

    private Matrix array() throws IOException {
        text.requireLineEnd();
        DoubleStream.Builder read = DoubleStream.builder();
        while (text.findLine()) {
            read.add(text.number());
        }
        double[] values = read.build().toArray();
        requireCount(values.length, mirror == 0 ? (long) rows * columns : rows * ((long) rows + mirror) / 2);
        DoubleMatrix matrix = DoubleMatrix.zeros(rows, columns);
        int next = 0;
        for (int column = 0; column < columns; column++) {
            for (int row = mirror == 0 ? 0 : mirror > 0 ? column : column + 1; row < rows; row++, next++) {
                if (mirror != 0) {
                    matrix.set(/* row= */ column, /* column= */ row, mirror * values[next]);
                }
                matrix.set(row, column, values[next]);
            }
        }
        return matrix;
    }

    private static void requireCount(long count, long promised) {
        if (count != promised) {
            throw InvalidInputException.of("the header promises %,d entries, and the file has %,d", promised, count);
        }
    }
}
