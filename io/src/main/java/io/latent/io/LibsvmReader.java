package io.latent.io;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads LIBSVM and SVMlight text as a column of labels and a sparse matrix. Each column is named after its index in the
 * file, as feature7 is, so a model finds the same columns in any file, whatever base and width that one seems to have.
 */
final class LibsvmReader {
    /** Loaded only for text that has a colon. */
    private static final class Line {
        static final Pattern SHAPE = Pattern.compile("[-+\\d.,eE]*+(?:\\s*+(?:qid|0|[1-9]\\d*+):[-+\\d.eE]++)*+\\s*+");

        private Line() {}
    }

    private LibsvmReader() {}

    /** Returns whether the first lines of a file, the last of which may be cut, are in this format. */
    static boolean recognises(String head) {
        boolean anyEntry = false;
        int cut = head.length() < Format.HEAD_BYTES / 2
                ? head.length()
                : Math.max(head.lastIndexOf(' '), head.lastIndexOf('\n'));
        for (String line : head.substring(0, Math.max(0, cut)).lines().toList()) {
            String data = line.contains("#") ? line.substring(0, line.indexOf('#')) : line;
            if (!Line.SHAPE.matcher(data).matches()) {
                return false;
            }
            anyEntry |= data.contains(":");
        }
        return anyEntry;
    }

    static Table read(WordScanner text) throws IOException {
        SparseMatrix.Builder builder = SparseMatrix.builder();
        List<String> labels = new ArrayList<>();
        Map<String, String> distinct = new HashMap<>();
        int lowest = 1;
        int highest = 0;
        while (text.findLine()) {
            String label = text.word();
            if (label.contains(":")) {
                throw text.fault("has no label before its entries");
            }
            while (text.hasWord()) {
                if (text.startsWith('q') && text.word().startsWith("qid:")) {
                    continue;
                }
                int index = Limits.require((double) text.index(':'), Limits.SPARSE_COLUMNS, "columns");
                builder.add(labels.size(), index, text.entry());
                lowest = Math.min(lowest, index);
                highest = Math.max(highest, index);
            }
            labels.add(distinct.computeIfAbsent(label, same -> same));
        }
        Matrix matrix = shifted(builder.build(labels.size(), highest + 1), lowest);
        List<Column> columns = new ArrayList<>(List.of(new TextColumn("label", labels)));
        columns.addAll(Table.of(matrix, Table.numbered("feature", lowest, matrix.columns()))
                .columns());
        return Table.of(columns).from(new Table.Origin(Table.Origin.NONE.places(), List.of(), true));
    }

    /** Returns the matrix without the columns before the base, which are empty. */
    private static SparseMatrix shifted(SparseMatrix matrix, int base) {
        int[] starts = new int[matrix.rows() + 1];
        int[] indices = new int[matrix.entries()];
        float[] values = new float[matrix.entries()];
        Arrays.setAll(starts, matrix::start);
        for (int entry = 0; entry < indices.length; entry++) {
            indices[entry] = matrix.index(entry) - base;
            values[entry] = matrix.value(entry);
        }
        return SparseMatrix.ofRows(matrix.columns() - base, starts, indices, values);
    }
}
