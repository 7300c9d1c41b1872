package io.latent.io;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Words;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads sequences from text: lines of symbols, or a treebank. For long tables, see {@link TableLayout}. */
public final class SequenceFiles {
    /** How {@link #readConllu}'s table holds sentences of words. */
    public static final TableLayout TREEBANK = TableLayout.of("sentence", "", "form");

    private static final List<String> FIELDS = List.of("form", "lemma", "upos", "xpos", "feats", "head", "deprel");
    private static final int CONLLU_FIELDS = 10;

    private SequenceFiles() {}

    /**
     * Reads a sequence from each line, with symbols apart by white space. A blank line is an empty sequence, so that
     * results keep their lines' numbers, unless only blank lines follow it.
     *
     * @param classed whether what comes before a line's first tab is its class
     */
    public static Sequences readLines(BufferedReader text, boolean classed) throws IOException {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        IntStream.Builder codes = IntStream.builder();
        IntStream.Builder lengths = IntStream.builder();
        List<String> classes = new ArrayList<>();
        int filled = 0;
        for (String line = text.readLine(); line != null; line = text.readLine()) {
            int tab = classed ? line.indexOf('\t') : -1;
            classes.add(line.substring(0, Math.max(0, tab)));
            List<String> symbols = Sequences.split(line.substring(tab + 1));
            symbols.forEach(symbol -> codes.add(numbers.computeIfAbsent(symbol, absent -> numbers.size())));
            lengths.add(symbols.size());
            filled = line.isBlank() ? filled : classes.size();
        }
        Sequences sequences = Sequences.of(
                new Categories(List.copyOf(numbers.keySet()), codes.build().toArray()),
                lengths.build().limit(filled).toArray());
        return classed ? sequences.classed(classes.subList(0, filled)) : sequences;
    }

    /** Writes a line for each sequence, in UTF-8. Every step must be a symbol with no white space in it. */
    public static void writeLines(Sequences sequences, OutputStream out) throws IOException {
        Categories symbols = sequences.symbols();
        if (sequences.observed() < sequences.steps()
                || !symbols.names().stream()
                        .allMatch(name -> Sequences.split(name).equals(List.of(name)))) {
            throw new InvalidInputException(
                    "lines cannot hold a missing step or a symbol with a space in it: write a table");
        }
        for (int sequence = 0; sequence < sequences.count(); sequence++) {
            String line = Arrays.stream(symbols.codes(), sequences.start(sequence), sequences.end(sequence))
                    .mapToObj(symbols.names()::get)
                    .collect(Collectors.joining(" ", "", "\n"));
            out.write(line.getBytes(StandardCharsets.UTF_8));
        }
    }

    /**
     * Reads CoNLL-U as a row for each word, with the columns sentence (from 1), form, lemma, upos, xpos, feats, head and
     * deprel. Comments, ranges of words and empty nodes are passed over.
     */
    public static Table readConllu(BufferedReader text) throws IOException {
        List<String[]> words = new ArrayList<>();
        IntStream.Builder sentences = IntStream.builder();
        int sentence = 0;
        int number = 0;
        boolean open = false;
        for (String line = text.readLine(); line != null; line = text.readLine()) {
            number++;
            open &= !line.isBlank();
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String[] fields = line.split("\t", -1);
            if (fields.length != CONLLU_FIELDS) {
                throw InvalidInputException.of(
                        "line %d has %s, and CoNLL-U has 10, apart by tabs",
                        number, Words.count(fields.length, "field"));
            }
            if (fields[0].chars().allMatch(Character::isDigit)) {
                sentence += open ? 0 : 1;
                open = true;
                sentences.add(sentence);
                words.add(fields);
            }
        }
        List<Column> columns = new ArrayList<>(
                List.of(NumberColumn.of("sentence", sentences.build().toArray())));
        for (String name : FIELDS) {
            int field = FIELDS.indexOf(name) + 1;
            // An underscore stands for no value, except that it can be a word.
            columns.add(new TextColumn(
                    name,
                    words.stream()
                            .map(word -> field > 1 && word[field].equals("_") ? "" : word[field])
                            .toList()));
        }
        return Table.of(columns);
    }
}
