package io.latent.io;

import io.latent.data.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** Cuts a stream of UTF-8 into {@link Piece}s and counts their rows, so that each can be parsed straight to its place. */
final class PieceCutter {
    private static final int PIECE_BYTES = 1 << 18;
    private static final int MOST_HEAD_BYTES = 1 << 24;
    private static final int HEAD_LINES = 16;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    // Room for a last line end, and for a whole word to be read at any byte.
    private static final int SLACK = 16;

    private final InputStream in;
    private byte[] buffer = new byte[PIECE_BYTES + SLACK];
    private int filled;
    private boolean drained;
    private long offset;
    private long line = 1;

    /** What one pass over some text finds. It is unusual if it has a byte that is not ASCII, or a zero. */
    private record Census(int lines, int filledLines, boolean anyQuote, boolean unusual) {}

    PieceCutter(InputStream in, long offset) {
        this.in = in;
        this.offset = offset;
    }

    /** Returns the first rows after some lines, and consumes nothing but those lines. */
    TextHead head(int skippedLines, Optional<Separator> separator) throws IOException {
        for (int left = skippedLines; left > 0 && (fill() > 0 || !drained); ) {
            int length = wholeLines();
            int at = 0;
            for (; left > 0 && at < length; at++) {
                left -= endsLine(buffer, at) ? 1 : 0;
            }
            skip(at);
            if (length == 0) {
                grow();
            }
        }
        int length = fill();
        while (!drained
                && (length == 0 || (filled < MOST_HEAD_BYTES && census(length).lines() < HEAD_LINES))) {
            grow();
            length = fill();
        }
        if (census(length).unusual()) {
            DecodedText.requireUtf8(buffer, length, line);
        }
        return TextHead.of(buffer, 0, length, separator);
    }

    /** Consumes bytes that have been looked at. */
    void skip(int length) {
        consume(length, linesIn(buffer, length));
    }

    boolean hasNext() throws IOException {
        fill();
        return filled > 0;
    }

    /** Returns the next piece, with its own copy of the text if that is to be kept. */
    Piece next(Separator separator, boolean keep) throws IOException {
        while (true) {
            int length = fill();
            Census census = census(length);
            int rows = census.filledLines();
            int lines = census.lines();
            if (census.anyQuote()) {
                CellScanner scanner = new CellScanner(separator).over(buffer, 0, length);
                int whole = 0;
                for (rows = 0; scanner.findRow(); rows++, whole = scanner.at) {
                    scanner.skipRow();
                    if (scanner.metOpenQuote && !drained && (whole > 0 || filled <= Limits.CELL_BYTES)) {
                        break;
                    }
                }
                length = whole;
                lines = census(length).lines();
            }
            if (length > 0) {
                if (census.unusual()) {
                    DecodedText.requireUtf8(buffer, length, line);
                }
                Piece piece = new Piece(offset, length, line, rows, keep ? Arrays.copyOf(buffer, length) : null);
                consume(length, lines);
                return piece;
            }
            grow();
        }
    }

    private void consume(int length, int lines) {
        System.arraycopy(buffer, length, buffer, 0, filled - length);
        filled -= length;
        offset += length;
        line += lines;
    }

    /** Fills the buffer, and returns the length of the whole lines in it. */
    private int fill() throws IOException {
        if (!drained) {
            int room = buffer.length - SLACK - filled;
            int count = in.readNBytes(buffer, filled, room);
            filled += count;
            drained = count < room;
            if (drained && filled > 0 && buffer[filled - 1] != '\n') {
                buffer[filled++] = '\n';
            }
        }
        return wholeLines();
    }

    private int wholeLines() {
        // A carriage return at the very end may be half of a line end.
        int length = filled > 0 && buffer[filled - 1] == '\r' ? filled - 1 : filled;
        while (length > 0 && !CellScanner.isLineEnd(buffer[length - 1])) {
            length--;
        }
        return length;
    }

    private void grow() {
        if (filled >= Limits.ROW_BYTES) {
            throw InvalidInputException.of("line %d is longer than the limit of %d MB", line, Limits.ROW_BYTES >> 20);
        }
        buffer = Arrays.copyOf(buffer, 2 * (buffer.length - SLACK) + SLACK);
    }

    /** Looks at eight bytes at a time. Each mask has the high bit set in the bytes of its kind. */
    private Census census(int length) {
        ByteBuffer words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
        int lines = 0;
        int filledLines = 0;
        long quotes = 0;
        long unusual = 0;
        long lastReturns = 0;
        long lastEnds = HIGH_BITS;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = words.getLong(at);
            if (length - at < Long.BYTES) {
                long inside = (1L << (8 * (length - at))) - 1;
                word = (word & inside) | ('x' * ONES & ~inside);
            }
            // Digits, letters, points and commas all lie above the quote, and most words have nothing else.
            if ((((word - '#' * ONES) | word) & HIGH_BITS) == 0) {
                lastReturns = 0;
                lastEnds = 0;
                continue;
            }
            long returns = matches(word, '\r');
            long feeds = matches(word, '\n');
            long ends = returns | feeds;
            quotes |= matches(word, '"');
            unusual |= word | (word - ONES);
            lines += Long.bitCount(returns | (feeds & ~(returns << 8 | lastReturns >>> 56)));
            filledLines += Long.bitCount(ends & ~(ends << 8 | lastEnds >>> 56));
            lastReturns = returns;
            lastEnds = ends;
        }
        return new Census(lines, filledLines, quotes != 0, (unusual & HIGH_BITS) != 0);
    }

    private static long matches(long word, char symbol) {
        long difference = word ^ (symbol * ONES);
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** Counts the line ends before a position that starts a line. */
    static int linesIn(byte[] bytes, int length) {
        int lines = 0;
        for (int at = 0; at < length; at++) {
            lines += endsLine(bytes, at) ? 1 : 0;
        }
        return lines;
    }

    private static boolean endsLine(byte[] bytes, int at) {
        return bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
    }
}
