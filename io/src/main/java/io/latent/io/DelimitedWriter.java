package io.latent.io;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.core.io.NumberOutput;

/** Writes CSV or TSV in UTF-8, with a header if the table has names. Blocks of rows are formatted in parallel. */
final class DelimitedWriter {
    private static final int CELLS_PER_BLOCK = 1 << 15;
    private static final int BLOCKS_PER_THREAD = 8;

    private final List<Column> columns;
    private final char separator;

    private DelimitedWriter(Table table, char separator) {
        columns = table.columns();
        this.separator = separator;
    }

    static void write(Table table, char separator, OutputStream out, Context context) throws IOException {
        DelimitedWriter writer = new DelimitedWriter(table, separator);
        out.write(writer.header());
        int blockRows =
                Math.max(1, CELLS_PER_BLOCK / Math.max(1, table.columns().size()));
        byte[][] blocks = new byte[BLOCKS_PER_THREAD * context.threads()][];
        for (int done = 0; done < table.rows(); ) {
            int first = done;
            int count = (int) Math.min(table.rows() - done, (long) blockRows * blocks.length);
            Blocks.of(count, blockRows)
                    .forEach(context, (from, to) -> blocks[from / blockRows] = writer.rows(first + from, first + to));
            for (int block = 0; block * blockRows < count; block++) {
                out.write(blocks[block]);
            }
            done += count;
        }
        out.flush();
    }

    private byte[] header() {
        StringBuilder text = new StringBuilder();
        for (Column column : columns) {
            appendText(column.name(), text);
            text.append(separator);
        }
        text.setLength(Math.max(0, text.length() - 1));
        return text.append('\n').toString().getBytes(StandardCharsets.UTF_8);
    }

    private byte[] rows(int from, int to) {
        StringBuilder text = new StringBuilder(10 * (to - from) * columns.size());
        for (int row = from; row < to; row++) {
            int start = text.length();
            for (Column column : columns) {
                if (column instanceof NumberColumn numbers) {
                    appendNumber(numbers, row, text);
                } else {
                    appendText(column.text(row), text);
                }
                text.append(separator);
            }
            // Readers skip a row of bare separators.
            if (text.length() - start == columns.size()) {
                text.insert(start, "\"\"");
            }
            text.setCharAt(text.length() - 1, '\n');
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private void appendNumber(NumberColumn column, int row, StringBuilder text) {
        if (column.spellings() == null) {
            text.append(shortest(column, row));
            return;
        }
        String cell = column.spelling(row);
        boolean plain = !column.isMissing(row);
        for (int at = 0; plain && at < cell.length(); at++) {
            plain = cell.charAt(at) >= '-' && cell.charAt(at) <= '9';
        }
        if (plain) {
            text.append(cell);
        } else {
            appendText(cell, text);
        }
    }

    /** Returns the shortest text that reads back as a cell's value, which Java 17's own is not, and is slow to find. */
    static String shortest(NumberColumn column, int row) {
        double value = column.get(row);
        if (Double.isNaN(value) || (value == Math.rint(value) && Math.abs(value) < 0x1p53)) {
            return column.text(row);
        }
        return column.matrix() instanceof DoubleMatrix
                ? NumberOutput.toString(value, true)
                : NumberOutput.toString((float) value, true);
    }

    private void appendText(String cell, StringBuilder text) {
        String guarded = Formulas.guard(cell);
        if (needsQuotes(guarded)) {
            text.append('"').append(guarded.replace("\"", "\"\"")).append('"');
        } else {
            text.append(guarded);
        }
    }

    /** Any of the usual separators counts, since a spreadsheet in another locale may split on it. */
    private boolean needsQuotes(String cell) {
        for (int at = 0; at < cell.length(); at++) {
            char c = cell.charAt(at);
            boolean exposed = at == 0 || at == cell.length() - 1 || columns.size() == 1;
            if (c < ' ' || c == ',' || c == ';' || c == '"' || c == '|' || (c == ' ' && exposed)) {
                return true;
            }
        }
        return false;
    }
}
