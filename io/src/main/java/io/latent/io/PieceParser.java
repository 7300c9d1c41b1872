package io.latent.io;

import io.latent.data.DoubleMatrix;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One thread's parser of pieces: plain numbers go straight into a matrix, and chosen columns into text. */
final class PieceParser {
    private final Target target;
    private final SourceText source;
    private final CellScanner scanner;
    private final PlainNumbers numbers;
    private final int[] slots;
    private final byte quickSeparator;
    private final TextCells.@Nullable Writer[] writers;
    private byte[] bytes = new byte[0];

    /**
     * Where cells go, and what was found on the way. Threads write to different rows, or write the same value.
     *
     * @param slots each column's place in the matrix, or -1
     * @param texts each column's cells as text, or null if they are not wanted
     * @param fewestCells how many cells a row must have
     * @param unplain the columns of the matrix that turned out to hold something else
     */
    record Target(
            int[] slots,
            DoubleMatrix matrix,
            @Nullable TextCells[] texts,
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
        writers = new TextCells.Writer[slots.length];
        for (int column = 0; column < slots.length; column++) {
            TextCells texts = target.texts()[column];
            writers[column] = texts == null ? null : texts.new Writer();
        }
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
            if (slots[column] >= 0) {
                block[offset + slots[column]] = Double.NaN;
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
        TextCells.Writer writer = writers[column];
        if (writer != null) {
            writer.set(row, bytes, scanner);
        } else if (slots[column] >= 0
                && numbers.read(bytes, scanner.from, block, offset + slots[column]) != scanner.to) {
            block[offset + slots[column]] = Double.NaN;
            if (scanner.from < scanner.to
                    && !target.unplain()[column]
                    && !target.missing().contains(scanner.text())) {
                target.unplain()[column] = true;
            }
        }
    }

    private void flag(BitSet rows, int row) {
        synchronized (target) {
            rows.set(row);
        }
    }
}
