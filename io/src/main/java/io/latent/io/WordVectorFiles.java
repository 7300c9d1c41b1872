package io.latent.io;

import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.model.internal.AtomicFiles;
import io.latent.text.WordVectors;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * word2vec's two formats, and GloVe's. Each has a line of the word count and the length, which GloVe's lacks, and then each
 * word, a space and its vector: as little-endian float32 in a .bin file, and otherwise as text.
 */
public final class WordVectorFiles {
    private static final Pattern HEADER = Pattern.compile("(\\d{1,9}) (\\d{1,6}) *\r?");
    private static final int LONGEST_WORD = 10_000;

    private WordVectorFiles() {}

    private static boolean isBinary(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".bin");
    }

    /** Writes the file whole or not at all. A word with a space or a line end in it is refused: neither format can hold it. */
    public static void write(WordVectors vectors, Path path) throws IOException {
        AtomicFiles.write(path, out -> write(vectors, isBinary(path), out));
    }

    public static void write(WordVectors vectors, boolean binary, OutputStream out) throws IOException {
        FloatMatrix matrix = vectors.matrix();
        out.write((matrix.rows() + " " + matrix.columns() + "\n").getBytes(StandardCharsets.UTF_8));
        ByteBuffer cells = ByteBuffer.allocate(Float.BYTES * matrix.columns()).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < matrix.rows(); row++) {
            String word = vectors.words().get(row);
            if (word.isEmpty() || word.chars().anyMatch(c -> c == ' ' || c == '\n' || c == '\r')) {
                throw InvalidInputException.of(
                        "word2vec's formats cannot hold the word '%s': join its parts with _", word);
            }
            StringBuilder text = new StringBuilder(word);
            for (int column = 0; !binary && column < matrix.columns(); column++) {
                text.append(' ').append((float) matrix.get(row, column));
            }
            out.write(text.append(binary ? " " : "").toString().getBytes(StandardCharsets.UTF_8));
            if (binary) {
                cells.asFloatBuffer().put(matrix.block(row), matrix.offset(row), matrix.columns());
                out.write(cells.array());
            }
            out.write('\n');
        }
    }

    public static WordVectors read(Path path) throws IOException {
        if (isBinary(path)) {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(path), 1 << 16)) {
                return readBinary(in, Files.size(path));
            }
        }
        try (BufferedReader text = TableReader.defaults().openText(path)) {
            return readText(text);
        }
    }

    private static WordVectors readBinary(InputStream in, long size) throws IOException {
        Matcher header = HEADER.matcher(until('\n', in));
        if (!header.matches()) {
            throw new InvalidInputException(
                    "this is not word2vec's binary format: its first line must give the words and the dimensions");
        }
        int rows = Integer.parseInt(header.group(1));
        int columns = Integer.parseInt(header.group(2));
        if (rows * (2 + 4L * columns) > size) {
            throw InvalidInputException.of(
                    "the file is cut short: its header promises %,d vectors of %,d numbers", rows, columns);
        }
        FloatMatrix matrix = FloatMatrix.zeros(rows, columns);
        ByteBuffer cells = ByteBuffer.allocate(Float.BYTES * columns).order(ByteOrder.LITTLE_ENDIAN);
        List<String> words = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            // Some writers end each vector with a line feed, and some do not.
            String word = until(' ', in);
            words.add(word.startsWith("\n") ? word.substring(1) : word);
            if (in.readNBytes(cells.array(), 0, cells.capacity()) < cells.capacity()) {
                throw InvalidInputException.of("the file is cut short, in vector %,d of %,d", row + 1, rows);
            }
            cells.asFloatBuffer().get(matrix.block(row), matrix.offset(row), columns);
        }
        if (in.readNBytes(2).length > 1) {
            throw new InvalidInputException(
                    "the file has more than its header promises. If it is text, give it a name that does not end in .bin");
        }
        return WordVectors.of(words, matrix);
    }

    private static String until(char end, InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != end && bytes.size() < LONGEST_WORD; next = in.read()) {
            bytes.write(next);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static WordVectors readText(BufferedReader text) throws IOException {
        List<String> words = new ArrayList<>();
        List<float[]> rows = new ArrayList<>();
        String line = Objects.requireNonNullElse(text.readLine(), "");
        Matcher header = HEADER.matcher(line);
        boolean hasHeader = header.matches();
        int columns = hasHeader ? Integer.parseInt(header.group(2)) : fields(line).length - 1;
        int number = hasHeader ? 2 : 1;
        for (line = hasHeader ? text.readLine() : line; line != null; line = text.readLine(), number++) {
            String[] fields = fields(line);
            if (!line.isBlank()) {
                rows.add(numbers(fields, columns, number));
                // GloVe has a few words with spaces in them.
                words.add(String.join(" ", Arrays.copyOf(fields, fields.length - columns)));
            }
        }
        if (!hasHeader && rows.isEmpty()) {
            throw new InvalidInputException("the file is empty");
        }
        if (hasHeader && rows.size() != Integer.parseInt(header.group(1))) {
            throw InvalidInputException.of(
                    "the first line promises %s vectors, and there are %d", header.group(1), rows.size());
        }
        return WordVectors.of(words, Matrix.of(rows.toArray(new float[0][])));
    }

    private static String[] fields(String line) {
        return (line.endsWith(" ") ? line.substring(0, line.length() - 1) : line).split(" ", -1);
    }

    private static float[] numbers(String[] fields, int columns, int line) {
        int first = fields.length - columns;
        boolean tooMany = first > 1 && fields[first - 1].matches("-?\\d*\\.?\\d+([eE].*)?");
        if (columns < 1 || first < 1 || tooMany) {
            throw InvalidInputException.of(
                    "line %d must have a word and %d numbers, apart by spaces", line, Math.max(1, columns));
        }
        float[] values = new float[columns];
        for (int column = 0; column < columns; column++) {
            try {
                values[column] = JavaFloatParser.parseFloat(fields[first + column]);
            } catch (NumberFormatException text) {
                throw InvalidInputException.of(
                        "line %d has '%s' where a vector needs a number", line, fields[first + column]);
            }
        }
        return values;
    }
}
