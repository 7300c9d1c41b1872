package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads lines of words and numbers that lie apart by white space, as the sparse formats have them. */
final class WordScanner {
    private final PieceCutter cutter;
    private final byte comment;
    private final Context context;
    private final PlainNumbers numbers = new PlainNumbers('.');
    private final double[] value = new double[1];
    private byte[] bytes = {};
    private long firstLine = 1;
    private int at;

    /** Takes UTF-8, and the sign that makes a comment of the rest of a line. */
    WordScanner(InputStream in, char comment, Context context) {
        cutter = new PieceCutter(in, 0);
        this.comment = (byte) comment;
        this.context = context;
    }

    /** Moves to the next word past line ends, and returns whether there is one. It may start a comment. */
    boolean findText() throws IOException {
        while (true) {
            while (at < bytes.length && bytes[at] >= 0 && bytes[at] <= ' ') {
                at++;
            }
            if (at < bytes.length || !cutter.hasNext()) {
                return at < bytes.length;
            }
            context.checkCancelled();
            Piece piece = cutter.next(Separator.SPACES, true);
            bytes = Objects.requireNonNull(piece.bytes());
            firstLine = piece.firstLine();
            at = 0;
        }
    }

    /** Moves to the next word past line ends and comments, and returns whether there is one. */
    boolean findLine() throws IOException {
        while (findText() && bytes[at] == comment) {
            while (!CellScanner.isLineEnd(bytes[at])) {
                at++;
            }
        }
        return at < bytes.length;
    }

    /** Returns whether this line has another word. */
    boolean hasWord() {
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at++;
        }
        return !CellScanner.isLineEnd(bytes[at]) && bytes[at] != comment;
    }

    String word() {
        hasWord();
        int from = at;
        while (!endsWord(at)) {
            at++;
        }
        return new String(bytes, from, at - from, StandardCharsets.UTF_8);
    }

    /** Returns whether the next word starts with this letter. */
    boolean startsWith(char letter) {
        return bytes[at] == letter;
    }

    private boolean endsWord(int position) {
        return bytes[position] >= 0 && bytes[position] <= ' ';
    }

    double number() {
        if (!hasWord()) {
            throw fault("ends where a number should follow");
        }
        int end = numbers.read(bytes, at, value, 0);
        if (end >= 0 && (endsWord(end) || bytes[end] == comment)) {
            at = end;
            return value[0];
        }
        String word = word();
        Numeral numeral = Numeral.of(word.replace('D', 'e').replace('d', 'e'));
        if (word.equalsIgnoreCase("nan")) {
            return Double.NaN;
        }
        if (numeral == null || word.contains(",") || !numeral.unit().isEmpty() || Double.isNaN(numeral.withPoint())) {
            throw fault("has '" + Limits.excerpt(word) + "' where a number should be");
        }
        return numeral.withPoint();
    }

    /** Reads a number for a sparse matrix, which holds float32. */
    float entry() {
        double number = number();
        if (Double.isFinite(number) && Math.abs(number) > Float.MAX_VALUE) {
            throw fault("has " + number + ", and a sparse matrix holds values up to 3.4e38");
        }
        return (float) number;
    }

    /** Reads digits, which a space or the given sign must follow. A colon is consumed. */
    long index(char sign) {
        hasWord();
        int from = at;
        long index = 0;
        while (bytes[at] >= '0' && bytes[at] <= '9' && at - from < 18) {
            index = 10 * index + bytes[at++] - '0';
        }
        if (at == from || (sign == ' ' ? !endsWord(at) : bytes[at++] != sign)) {
            at = from;
            throw fault("has '" + Limits.excerpt(word()) + "' where " + (sign == ' ' ? "a whole number" : "index:value")
                    + " should be");
        }
        return index;
    }

    void requireLineEnd() {
        if (hasWord()) {
            throw fault("has more on it than it should");
        }
    }

    InvalidInputException fault(String what) {
        return new InvalidInputException("line " + (firstLine + PieceCutter.linesIn(bytes, at)) + " " + what);
    }
}
