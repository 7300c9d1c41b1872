package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.text.WordBenchmarks;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** The usual files of word benchmarks. A line that starts with : or # is a heading or a comment. */
public final class WordBenchmarkFiles {
    private WordBenchmarkFiles() {}

    /** Reads four words a line, apart by white space. */
    public static List<WordBenchmarks.Analogy> analogies(BufferedReader text) throws IOException {
        List<WordBenchmarks.Analogy> analogies = new ArrayList<>();
        forEachLine(text, "\\s+", (fields, line) -> {
            if (fields.length != 4) {
                throw InvalidInputException.of("line %d must have four words, as in 'man king woman queen'", line);
            }
            analogies.add(new WordBenchmarks.Analogy(fields[0], fields[1], fields[2], fields[3]));
        });
        return analogies;
    }

    /** Reads two words and a similarity a line, apart by tabs, commas or spaces, after an optional header. */
    public static List<WordBenchmarks.Pair> pairs(BufferedReader text) throws IOException {
        List<WordBenchmarks.Pair> pairs = new ArrayList<>();
        forEachLine(text, "\\s*,\\s*|\\s+", (fields, line) -> {
            if (fields.length == 3 && fields[2].matches("-?\\d*\\.?\\d+")) {
                pairs.add(new WordBenchmarks.Pair(fields[0], fields[1], Double.parseDouble(fields[2])));
            } else if (line > 1) {
                throw InvalidInputException.of(
                        "line %d must have two words and a number, as in 'tiger cat 7.35'", line);
            }
        });
        return pairs;
    }

    private static void forEachLine(BufferedReader text, String separator, ObjIntConsumer<String[]> action)
            throws IOException {
        int number = 1;
        for (String line = text.readLine(); line != null; line = text.readLine(), number++) {
            if (!line.isBlank() && !line.startsWith(":") && !line.startsWith("#")) {
                action.accept(line.strip().split(separator, -1), number);
            }
        }
    }
}
