package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.TextColumn;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sequences of symbols or of rows of numbers, laid end to end. Steps are numbered from 0 across all of them. A step may
 * be missing, and may have a label. Immutable: it shares the arrays and the matrix that it is given.
 */
public final class Sequences implements Serializable {
    private static final String SPACES = " \t\n\r\f\u00a0\u2002\u2003\u2007\u2009\u202f\u3000";

    private final int[] starts;
    private final @Nullable Categories symbols;
    private final @Nullable Matrix rows;
    private final BitSet gaps;
    private final @Nullable Categories labels;
    // A part of a distributed fit travels without it.
    private final transient @Nullable TableLayout layout;

    private Sequences(
            int[] starts,
            @Nullable Categories symbols,
            @Nullable Matrix rows,
            BitSet gaps,
            @Nullable Categories labels,
            @Nullable TableLayout layout) {
        this.starts = starts;
        this.symbols = symbols;
        this.rows = rows;
        this.gaps = gaps;
        this.labels = labels;
        this.layout = layout;
    }

    /** Takes a list of symbols for each sequence. An empty symbol is a missing step. */
    public static Sequences of(List<? extends List<String>> sequences) {
        List<String> steps = new ArrayList<>();
        sequences.forEach(steps::addAll);
        return of(
                Categories.of(new TextColumn("symbol", steps)),
                sequences.stream().mapToInt(List::size).toArray());
    }

    /** Takes a text for each sequence, whose symbols lie apart by white space. */
    public static Sequences parse(String... lines) {
        return of(Arrays.stream(lines).map(Sequences::split).toList());
    }

    /** Returns the symbols of a line. Unicode's other spaces, such as the no-break space, part them too. */
    public static List<String> split(String line) {
        StringTokenizer symbols = new StringTokenizer(line, SPACES);
        List<String> all = new ArrayList<>();
        while (symbols.hasMoreTokens()) {
            all.add(symbols.nextToken());
        }
        return all;
    }

    /** Takes numbered symbols, with -1 for a missing step. With no lengths, they are one sequence. */
    public static Sequences of(Categories symbols, int... lengths) {
        requireCodes(symbols);
        BitSet gaps = new BitSet();
        for (int step = 0; step < symbols.codes().length; step++) {
            if (symbols.codes()[step] < 0) {
                gaps.set(step);
            }
        }
        return new Sequences(starts(lengths, symbols.codes().length), symbols, null, gaps, null, TableLayout.NONE);
    }

    /** Takes a row for each step. A row with a NaN is a missing step. With no lengths, they are one sequence. */
    public static Sequences of(Matrix rows, int... lengths) {
        BitSet gaps = new BitSet();
        Matrix finite = rows;
        if (!Double.isFinite(rows.largestMagnitude(Context.defaults()))) {
            for (int step = 0; step < rows.rows(); step++) {
                gaps.set(step, Arrays.stream(rows.row(step)).anyMatch(Double::isNaN));
            }
            // An observed row stands in each gap, so that kernels need no test for one.
            int observed = gaps.nextClearBit(0);
            finite = observed == rows.rows()
                    ? DoubleMatrix.zeros(rows.rows(), rows.columns())
                    : rows.select(IntStream.range(0, rows.rows())
                            .map(step -> gaps.get(step) ? observed : step)
                            .toArray());
        }
        finite.requireFinite(Context.defaults());
        return new Sequences(starts(lengths, rows.rows()), null, finite, gaps, null, TableLayout.NONE);
    }

    private static void requireCodes(Categories categories) {
        for (int code : categories.codes()) {
            if (code < -1 || code >= categories.names().size()) {
                throw InvalidInputException.of("the code %d has no name", code);
            }
        }
    }

    private static int[] starts(int[] lengths, int steps) {
        if (lengths.length == 0) {
            return steps == 0 ? new int[1] : new int[] {0, steps};
        }
        if (Arrays.stream(lengths).anyMatch(length -> length < 0)
                || Arrays.stream(lengths).asLongStream().sum() != steps) {
            throw InvalidInputException.of(
                    "the lengths of the sequences must add up to %s", Words.count(steps, "step"));
        }
        int[] starts = new int[lengths.length + 1];
        for (int sequence = 0; sequence < lengths.length; sequence++) {
            starts[sequence + 1] = starts[sequence] + lengths[sequence];
        }
        return starts;
    }

    /** Returns the same sequences with a label for each step, such as its part of speech. */
    public Sequences tagged(Categories tags) {
        if (tags.codes().length != steps()) {
            throw InvalidInputException.of(
                    "there are %d labels for %s", tags.codes().length, Words.count(steps(), "step"));
        }
        requireCodes(tags);
        return new Sequences(starts, symbols, rows, gaps, tags, layout);
    }

    /** Returns the same sequences with a class for each, which labels all its steps. An empty text is no class. */
    public Sequences classed(List<String> classes) {
        if (classes.size() != count()) {
            throw InvalidInputException.of(
                    "there are %d classes for %s", classes.size(), Words.count(count(), "sequence"));
        }
        Categories each = Categories.of(new TextColumn("class", classes));
        int[] codes = new int[steps()];
        for (int sequence = 0; sequence < count(); sequence++) {
            Arrays.fill(codes, start(sequence), end(sequence), each.codes()[sequence]);
        }
        return tagged(new Categories(each.names(), codes));
    }

    Sequences from(TableLayout source) {
        return new Sequences(starts, symbols, rows, gaps, labels, source);
    }

    /** Returns the same sequences with any symbols numbered as in an alphabet that holds them all. */
    Sequences spelt(Alphabet alphabet) {
        return symbols == null
                ? this
                : new Sequences(
                        starts,
                        new Categories(alphabet.symbols(), alphabet.encode(symbols)),
                        null,
                        gaps,
                        labels,
                        layout);
    }

    /** Returns some of the sequences, with the whole alphabet and no labels. */
    public Sequences select(int... picks) {
        int[] steps = Arrays.stream(picks)
                .flatMap(pick -> IntStream.range(start(pick), end(pick)))
                .toArray();
        BitSet picked = new BitSet();
        for (int step = 0; step < steps.length; step++) {
            picked.set(step, gaps.get(steps[step]));
        }
        return new Sequences(
                starts(Arrays.stream(picks).map(this::length).toArray(), steps.length),
                symbols == null
                        ? null
                        : new Categories(
                                symbols.names(),
                                Arrays.stream(steps)
                                        .map(step -> symbols().codes()[step])
                                        .toArray()),
                rows == null ? null : rows.select(steps),
                picked,
                null,
                TableLayout.NONE);
    }

    /** Returns the number of sequences. */
    public int count() {
        return starts.length - 1;
    }

    public int steps() {
        return starts[count()];
    }

    /** Returns the number of steps that are not missing. */
    public int observed() {
        return steps() - gaps.cardinality();
    }

    public int start(int sequence) {
        return starts[sequence];
    }

    /** Returns the step after a sequence's last. */
    public int end(int sequence) {
        return starts[sequence + 1];
    }

    public int length(int sequence) {
        return end(sequence) - start(sequence);
    }

    /** Returns the sequence that holds a step. */
    int sequenceOf(int step) {
        int found = Arrays.binarySearch(starts, step);
        int sequence = found < 0 ? -found - 2 : found;
        while (end(sequence) == step) {
            sequence++;
        }
        return sequence;
    }

    public boolean isMissing(int step) {
        return gaps.get(step);
    }

    /** Visits the missing steps of a range. */
    void forEachGap(int from, int to, IntConsumer action) {
        gaps.get(from, to).stream().forEach(offset -> action.accept(from + offset));
    }

    public boolean hasSymbols() {
        return symbols != null;
    }

    /** Returns each step's symbol, or throws if the steps are numbers. */
    public Categories symbols() {
        if (symbols == null) {
            throw new InvalidInputException(
                    "these sequences hold numbers, and symbols are needed: name a symbol-column");
        }
        return symbols;
    }

    /** Returns each step's row, or throws if the steps are symbols. The row of a missing step means nothing. */
    public Matrix rows() {
        if (rows == null) {
            throw new InvalidInputException("these sequences hold symbols, and rows of numbers are needed");
        }
        return rows;
    }

    /** Returns each step's label, or throws if there are none. */
    public Categories labels() {
        if (labels == null || labels.names().isEmpty()) {
            throw new InvalidInputException("these sequences have no labels to learn from: name a target");
        }
        return labels;
    }

    /** Returns the columns that these came from. */
    public TableLayout layout() {
        return layout == null ? TableLayout.NONE : layout;
    }

    void requireObserved() {
        requireObserved(observed());
    }

    static void requireObserved(long steps) {
        if (steps == 0) {
            throw new InvalidInputException("there is nothing to learn from: no sequence has an observed step");
        }
    }
}
