package io.latent.io;

import io.latent.data.Table;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The text of a table's rows, which gives each row's line and each cell's spelling when they are asked for. The text of a
 * large file is not held, but read again. Any number of threads may ask.
 */
final class SourceText {
    private final List<Piece> pieces;
    private final Separator separator;
    private final @Nullable Stamp file;
    private final int[] firstRows;
    private final int[] starts;

    @SuppressWarnings("ThreadLocalUsage") // a cursor does not refer to its source, so both are collected together
    private final ThreadLocal<Cursor> cursors = new ThreadLocal<>();

    /** A file as it was when it was opened. */
    record Stamp(Path path, long size, FileTime modified) {
        static Stamp of(Path path) throws IOException {
            return new Stamp(path, Files.size(path), Files.getLastModifiedTime(path));
        }

        boolean holds() throws IOException {
            return Files.size(path) == size && Files.getLastModifiedTime(path).equals(modified);
        }
    }

    /** One thread's last piece and row. */
    private static final class Cursor {
        byte[] buffer = new byte[0];
        byte[] bytes = buffer;
        int piece = -1;
        int row = -1;
        String[] cells = {};
    }

    SourceText(List<Piece> pieces, Separator separator, @Nullable Stamp file) {
        this.pieces = pieces;
        this.separator = separator;
        this.file = file;
        firstRows = new int[pieces.size() + 1];
        for (int piece = 0; piece < pieces.size(); piece++) {
            firstRows[piece + 1] =
                    Limits.require((double) firstRows[piece] + pieces.get(piece).rows(), Limits.ROWS, "rows or more");
        }
        starts = new int[rows()];
    }

    int rows() {
        return firstRows[pieces.size()];
    }

    int pieces() {
        return pieces.size();
    }

    int firstRow(int piece) {
        return firstRows[piece];
    }

    int length(int piece) {
        return pieces.get(piece).length();
    }

    Separator separator() {
        return separator;
    }

    /** Records where a row starts in its piece. */
    void startRow(int row, int position) {
        starts[row] = position;
    }

    /** Returns a piece's text, which is good until this thread asks for another. */
    byte[] bytes(int piece) throws IOException {
        Cursor cursor = cursor();
        if (cursor.piece != piece) {
            cursor.piece = -1;
            byte[] held = pieces.get(piece).bytes();
            cursor.bytes = held == null ? readAgain(pieces.get(piece), cursor) : held;
            cursor.piece = piece;
        }
        return cursor.bytes;
    }

    private byte[] readAgain(Piece piece, Cursor cursor) throws IOException {
        Path path = Objects.requireNonNull(file).path();
        if (!file.holds()) {
            throw new IOException(path + ": the file changed while it was in use");
        }
        if (cursor.buffer.length < piece.length()) {
            cursor.buffer = new byte[piece.length() + piece.length() / 8];
        }
        // The file's last line may lack its end.
        cursor.buffer[piece.length() - 1] = '\n';
        try (FileChannel channel = FileChannel.open(path)) {
            Channels.newInputStream(channel.position(piece.offset())).readNBytes(cursor.buffer, 0, piece.length());
        }
        return cursor.buffer;
    }

    private Cursor cursor() {
        Cursor cursor = cursors.get();
        if (cursor == null) {
            cursor = new Cursor();
            cursors.set(cursor);
        }
        return cursor;
    }

    /** Returns a row's cells, or none if its file has changed or gone. */
    String[] cells(int row) {
        Cursor cursor = cursor();
        if (cursor.row != row) {
            int piece = pieceOf(row);
            cursor.row = row;
            try {
                cursor.cells = new CellScanner(separator)
                        .over(bytes(piece), starts[row], length(piece))
                        .row();
            } catch (IOException gone) {
                cursor.cells = new String[0];
            }
        }
        return cursor.cells;
    }

    /** Returns whether an empty line comes just before a row. */
    boolean followsEmptyLine(int row) throws IOException {
        if (row == 0) {
            return false;
        }
        int piece = pieceOf(row - 1);
        CellScanner scanner = new CellScanner(separator).over(bytes(piece), starts[row - 1], length(piece));
        scanner.skipRow();
        return piece == pieceOf(row) ? scanner.at < starts[row] : scanner.at < length(piece) || starts[row] > 0;
    }

    /** Returns a row's line as a message names it, or its number if its file has changed or gone. */
    String place(int row) {
        int piece = pieceOf(row);
        try {
            return "line " + (pieces.get(piece).firstLine() + PieceCutter.linesIn(bytes(piece), starts[row]));
        } catch (IOException gone) {
            return Table.Origin.NONE.places().apply(row);
        }
    }

    private int pieceOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        int piece = found >= 0 ? found : -found - 2;
        while (firstRows[piece + 1] == row) {
            piece++;
        }
        return piece;
    }
}
