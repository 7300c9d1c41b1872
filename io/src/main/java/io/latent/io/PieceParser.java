package io.latent.io;

import io.latent.data.DoubleMatrix;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One thread's parser of pieces: plain numbers go straight into a matrix, and chosen columns into strings. */
final class PieceParser {
    private static final int CACHED_TEXTS = 1 << 16;
    private static final int LONGEST_CACHED = 32;

    private final Target target;
    private final SourceText source;
    private final CellScanner scanner;
    private final PlainNumbers numbers;
    private final int[] slots;
    private final byte quickSeparator;
    private final @Nullable String[] recent;
    private byte[] bytes = new byte[0];

    /**
     * Where cells go, and what was found on the way. Threads write to different rows, or write the same value.
     *
     * @param slots each column's place in the matrix, or -1
     * @param texts each column's strings, or null if they are not wanted
     * @param fewestCells how many cells a row must have
     * @param unplain the columns of the matrix that turned out to hold something else
     */
    record Target(
            int[] slots,
            DoubleMatrix matrix,
            String[][] texts,
            int fewestCells,
            char mark,
            MissingWords missing,
            boolean[] unplain,
            BitSet blankRows,
            BitSet raggedRows) {}

    PieceParser(SourceText source, Target target) {
        this.source = source;
        this.target = target;
        scanner = new CellScanner(source.separator());
        numbers = new PlainNumbers(target.mark());
        slots = target.slots();
        boolean oneByte = source.separator() != Separator.COLONS
                && source.separator() != Separator.SPACES
                && source.separator() != Separator.NONE;
        quickSeparator = oneByte ? source.separator().symbol() : 0;
        recent = new String[Math.min(CACHED_TEXTS, Integer.highestOneBit(source.rows() + 1))];
    }

    void parse(int piece) {
        try {
            bytes = source.bytes(piece);
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
        scanner.over(bytes, 0, source.length(piece));
        for (int row = source.firstRow(piece); scanner.findRow(); row++) {
            source.startRow(row, scanner.at);
            parseRow(row);
        }
    }

    private void parseRow(int row) {
        double[] block = target.matrix().block(row);
        int offset = target.matrix().offset(row);
        int start = scanner.at;
        int column = 0;
        int quoted = 0;
        boolean blank = true;
        boolean overflows = false;
        do {
            int reached = parsePlain(column, block, offset);
            blank &= reached == column;
            if (reached > column && scanner.endedRow) {
                column = reached;
                break;
            }
            column = reached;
            scanner.next();
            blank &= scanner.from == scanner.to;
            quoted += scanner.quoted ? 1 : 0;
            if (column < slots.length) {
                store(row, column, block, offset);
            } else {
                overflows |= scanner.from < scanner.to;
            }
            column++;
        } while (!scanner.endedRow);
        // A lone "" is how a row that has no values, but is meant, gets written.
        if (blank && !(quoted == 1 && bytes[start] == '"')) {
            flag(target.blankRows(), row);
        } else if (overflows || column < target.fewestCells()) {
            flag(bytes[start] == '#' ? target.blankRows() : target.raggedRows(), row);
        }
        for (; column < slots.length; column++) {
            String[] texts = target.texts()[column];
            if (slots[column] >= 0) {
                block[offset + slots[column]] = Double.NaN;
            } else if (texts != null) {
                texts[row] = "";
            }
        }
    }

    /** The hot loop: takes cells for as long as they are bare numbers, and returns the column that it reaches. */
    private int parsePlain(int first, double[] block, int offset) {
        byte[] text = bytes;
        int at = scanner.at;
        int column = first;
        boolean ended = false;
        while (!ended && column < slots.length && slots[column] >= 0) {
            int end = numbers.read(text, at, block, offset + slots[column]);
            if (end < 0) {
                break;
            }
            if (text[end] != quickSeparator) {
                if (!CellScanner.isLineEnd(text[end])) {
                    break;
                }
                ended = true;
            }
            at = end + 1;
            column++;
        }
        scanner.at = at;
        scanner.endedRow = ended;
        return column;
    }

    private void store(int row, int column, double[] block, int offset) {
        String[] texts = target.texts()[column];
        if (texts != null) {
            texts[row] = sharedText();
        } else if (slots[column] >= 0
                && numbers.read(bytes, scanner.from, block, offset + slots[column]) != scanner.to) {
            block[offset + slots[column]] = Double.NaN;
            if (scanner.from < scanner.to
                    && !target.unplain()[column]
                    && !target.missing().contains(sharedText())) {
                target.unplain()[column] = true;
            }
        }
    }

    /** Returns the last cell's text: the same string as before if it was met lately, as ids and categories are. */
    private String sharedText() {
        int length = scanner.to - scanner.from;
        if (length > LONGEST_CACHED) {
            return scanner.text();
        }
        int hash = 0;
        for (int at = scanner.from; at < scanner.to; at++) {
            // Escapes and guards make the bytes differ from the text.
            if (bytes[at] == '"' || bytes[at] == '\'') {
                return scanner.text();
            }
            hash = (hash + bytes[at]) * 0x9e3779b1;
        }
        int slot = (hash >>> 16) & (recent.length - 1);
        String known = recent[slot];
        boolean same = known != null && known.length() == length;
        for (int i = 0; known != null && same && i < length; i++) {
            same = known.charAt(i) == bytes[scanner.from + i];
        }
        String text = known != null && same ? known : scanner.text();
        if (!same) {
            recent[slot] = text;
        }
        return text;
    }

    private void flag(BitSet rows, int row) {
        synchronized (target) {
            rows.set(row);
        }
    }
}
