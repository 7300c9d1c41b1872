package io.latent.io;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Walks over the cells of delimited UTF-8 text, which must end in a line end. It reads RFC 4180, and Spark's backslash
 * before a quote. A quote that does not enclose a whole cell is text.
 */
final class CellScanner {
    private static final int UNCLOSED = -1;
    private static final int MALFORMED = -2;

    private final Separator separator;
    private final byte symbol;
    private byte[] bytes = new byte[0];
    private int end;
    private byte escape;

    /** Where the next cell starts. */
    int at;
    /** Where the last cell's text lies, without its padding and quotes. */
    int from;

    int to;
    boolean quoted;
    /** Whether the last cell ended its row. */
    boolean endedRow;
    /** Whether a quote has been met that more text might have closed. */
    boolean metOpenQuote;

    CellScanner(Separator separator) {
        this.separator = separator;
        symbol = separator.symbol();
    }

    CellScanner over(byte[] text, int start, int length) {
        bytes = text;
        at = start;
        end = length;
        metOpenQuote = false;
        return this;
    }

    static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /** Moves past empty lines, and returns whether a row follows. */
    boolean findRow() {
        while (at < end && isLineEnd(bytes[at])) {
            at++;
        }
        return at < end;
    }

    /** Moves past one cell and what ends it. */
    void next() {
        int start = afterPadding(at);
        int after = bytes[start] == '"' && separator != Separator.COLONS ? enclosed(start) : MALFORMED;
        quoted = after >= 0;
        if (!quoted) {
            after = start;
            while (!endsCell(after)) {
                after++;
            }
            from = start;
            to = after;
            while (to > from && isPadding(bytes[to - 1])) {
                to--;
            }
        }
        if (to - from > Limits.CELL_BYTES) {
            Limits.require(to - from, Limits.CELL_BYTES, "bytes in one cell");
        }
        after = separator == Separator.SPACES ? afterPadding(after) : after;
        endedRow = isLineEnd(bytes[after]);
        if (endedRow) {
            at = after + (bytes[after] == '\r' && after + 1 < end && bytes[after + 1] == '\n' ? 2 : 1);
        } else {
            at = after + (separator == Separator.SPACES ? 0 : separator == Separator.COLONS ? 2 : 1);
        }
    }

    private boolean endsCell(int position) {
        byte b = bytes[position];
        if (b == symbol) {
            return separator != Separator.COLONS || bytes[position + 1] == ':';
        }
        return b <= '\r' && (isLineEnd(b) || (b == '\t' && separator == Separator.SPACES));
    }

    private boolean isPadding(byte b) {
        return b == ' ' || (b == '\t' && separator != Separator.TAB);
    }

    private int afterPadding(int start) {
        int position = start;
        while (isPadding(bytes[position])) {
            position++;
        }
        return position;
    }

    /** Returns the position after a quoted cell, or a negative number if there is none here. */
    private int enclosed(int start) {
        int after = enclosed(start, (byte) '"');
        return after == MALFORMED ? enclosed(start, (byte) '\\') : after;
    }

    private int enclosed(int start, byte escapeByte) {
        for (int position = start + 1; position < end; position++) {
            byte b = bytes[position];
            if (b == escapeByte && bytes[position + 1] == '"') {
                position++;
            } else if (b == '"') {
                from = start + 1;
                to = position;
                escape = escapeByte;
                int after = separator == Separator.SPACES ? position + 1 : afterPadding(position + 1);
                return endsCell(after) ? after : MALFORMED;
            } else if (separator == Separator.SPACES && isLineEnd(b)) {
                return MALFORMED;
            }
        }
        metOpenQuote = true;
        return UNCLOSED;
    }

    /** Returns the last cell's text. */
    String text() {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        return Formulas.unguard(quoted ? text.replace(escape == '"' ? "\"\"" : "\\\"", "\"") : text);
    }

    /** Moves past a row, and returns its cells. */
    String[] row() {
        List<String> cells = new ArrayList<>();
        do {
            next();
            cells.add(text());
        } while (!endedRow && cells.size() <= Limits.COLUMNS);
        Limits.require(cells.size(), Limits.COLUMNS, "columns or more");
        return cells.toArray(new String[0]);
    }

    void skipRow() {
        do {
            next();
        } while (!endedRow);
    }
}
