package io.latent.cli;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.io.SequenceFiles;
import io.latent.io.TableReader;
import io.latent.prepare.Preparation;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of sequences, and the way back from results to its rows.
 *
 * @param table the file's rows, or null for lines of symbols
 */
record SequenceInput(
        TableLayout.Arranged arranged, @Nullable Table table) {
    static final String SEQUENCE = "--sequence-column";
    static final String ORDER = "--order-column";
    static final String SYMBOL = "--symbol-column";

    private static final Pattern LINES = Pattern.compile("(?i).*\\.txt(\\.gz)?");
    private static final Pattern CONLLU = Pattern.compile("(?i).*\\.conllu(\\.gz)?");

    static void declare(Syntax syntax) {
        syntax.text(SEQUENCE, "COLUMN", "Column that says which sequence a row is in")
                .text(ORDER, "COLUMN", "Column that puts a sequence's rows in order")
                .text(SYMBOL, "COLUMN", "Column of symbols; without one, a step is a row's numbers")
                .options(TableReader.OPTIONS);
    }

    static boolean isLines(String file) {
        return LINES.matcher(file).matches();
    }

    static boolean isTreebank(String file) {
        return CONLLU.matcher(file).matches();
    }

    /**
     * Reads a file. The call's options take precedence over a layout that was saved.
     *
     * @param classed whether a line of symbols may begin with its class
     * @param target the column of labels, or an empty text
     */
    static SequenceInput read(
            String file,
            TableLayout saved,
            boolean classed,
            String target,
            Supplier<Preparation> preparation,
            Call call)
            throws IOException {
        Arguments arguments = call.arguments();
        if (isLines(file)) {
            if (!target.isEmpty() || Stream.of(SEQUENCE, ORDER, SYMBOL).anyMatch(arguments::has)) {
                throw InvalidInputException.of(
                        "%s: a .txt file has a sequence on each line, and no columns to name", file);
            }
            Sequences lines = call.read(file, path -> {
                try (BufferedReader text = call.openText(file)) {
                    return SequenceFiles.readLines(text, classed);
                }
            });
            return new SequenceInput(new TableLayout.Arranged(lines, new int[0], List.of()), null);
        }
        TableLayout usual = isTreebank(file) && saved.symbol().isEmpty() ? SequenceFiles.TREEBANK : saved;
        TableLayout layout = new TableLayout(
                arguments.text(SEQUENCE).orElse(usual.sequence()),
                arguments.text(ORDER).orElse(usual.order()),
                arguments.text(SYMBOL).orElse(usual.symbol()),
                usual.preparation());
        Table table = readTable(
                file,
                Stream.of(layout.sequence(), layout.symbol(), target)
                        .filter(name -> !name.isEmpty())
                        .toArray(String[]::new),
                call);
        return call.about(file, () -> {
            TableLayout.Arranged arranged = layout.arrange(
                    table,
                    target.isEmpty() ? preparation.get() : preparation.get().ignore(target),
                    call.context());
            return new SequenceInput(target.isEmpty() ? arranged : arranged.labelled(table.column(target)), table);
        });
    }

    private static Table readTable(String file, String[] textColumns, Call call) throws IOException {
        if (!isTreebank(file)) {
            return call.readTable(file, call.tableReader().textColumns(textColumns));
        }
        return call.read(file, path -> {
            try (BufferedReader text = call.openText(file)) {
                return SequenceFiles.readConllu(text);
            }
        });
    }

    Sequences sequences() {
        return arranged.sequences();
    }

    /** Writes a result beside the steps or the sequences that it belongs to. */
    void write(Path path, Table result, boolean perStep, Call call) throws IOException {
        if (perStep && table != null) {
            call.writeResult(path, table, arranged.inTableOrder(result));
        } else {
            call.writeResult(path, perStep ? steps(sequences()) : names(), result);
        }
    }

    private Table names() {
        Sequences data = sequences();
        if (table == null || data.layout().sequence().isEmpty()) {
            return Table.of(NumberColumn.of(
                    "sequence", IntStream.rangeClosed(1, data.count()).toArray()));
        }
        return Table.of(table.column(data.layout().sequence())
                .select(IntStream.range(0, data.count())
                        .map(sequence -> arranged.rows()[data.start(sequence)])
                        .toArray()));
    }

    /** Returns symbols as a long table. */
    static Table steps(Sequences data) {
        int[] lines = new int[data.steps()];
        for (int sequence = 0; sequence < data.count(); sequence++) {
            Arrays.fill(lines, data.start(sequence), data.end(sequence), sequence + 1);
        }
        return Table.of(NumberColumn.of("sequence", lines), column("symbol", data.symbols()));
    }

    static Column column(String name, Categories values) {
        return new TextColumn(name, values.names()).select(values.codes());
    }
}
