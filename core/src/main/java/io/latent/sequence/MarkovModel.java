package io.latent.sequence;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A fitted {@link Markov} model. A symbol that it has never seen has a count of 0. Without smoothing, a history that was
 * never followed by anything is shortened until it was, and a symbol that only ever ends a sequence leads to itself. A
 * missing step cuts the history short, and neither it nor the step after it is scored.
 */
public final class MarkovModel extends SequenceModel {
    private final Counts counts;
    private final Grams grams;
    private final int[][] followers;
    private final int states;
    private final int order;
    private final double smoothing;
    private final double perplexity;

    /** What a fit counts: the steps, and how many sequences end at each symbol or hold nothing else. */
    record Counts(Alphabet alphabet, Grams grams, double[] ends, double[] bounces) implements Serializable {
        void merge(Counts other) {
            grams.merge(other.grams);
            Doubles.addScaled(1, other.ends, ends);
            Doubles.addScaled(1, other.bounces, bounces);
        }
    }

    MarkovModel(Options options, TableLayout layout, Counts counts, double perplexity) {
        super(options, FitReport.solved(List.of()), layout);
        this.counts = counts;
        this.perplexity = perplexity;
        grams = counts.grams;
        followers = grams.followers();
        states = counts.alphabet.size();
        order = options.get(Markov.ORDER);
        smoothing = options.get(Markov.SMOOTHING);
    }

    @Override
    public List<String> symbols() {
        return counts.alphabet.symbols();
    }

    /** Returns the chance of each symbol after a sequence that has begun with these. With none, it is that of starting. */
    public double[] next(String... beginning) {
        int[] codes =
                Arrays.stream(beginning).mapToInt(counts.alphabet::require).toArray();
        return chances(codes, 0, codes.length);
    }

    /** Returns the chance of one symbol after a sequence that has begun with the others. */
    public double probability(String symbol, String... beginning) {
        return next(beginning)[counts.alphabet.require(symbol)];
    }

    /** Returns the steps from one symbol to the next, whatever the order, for questions about the long run. */
    public Chain chain() {
        int[][] targets = new int[states][];
        double[][] tallies = new double[states][];
        for (int symbol = 0; symbol < states; symbol++) {
            int history = grams.longer(Grams.ROOT, symbol);
            targets[symbol] = history == Grams.ABSENT ? new int[0] : followers[history];
            tallies[symbol] = Arrays.stream(targets[symbol])
                    .mapToDouble(next -> grams.count(history, next))
                    .toArray();
        }
        return new Chain(counts.alphabet, next(), new Moves(targets, tallies), smoothing, counts.ends);
    }

    /** Returns the share of the sequences starting with a symbol that hold nothing else, or NaN if none starts so. */
    public double bounceRate(String symbol) {
        int number = counts.alphabet.require(symbol);
        int start = grams.longer(Grams.ROOT, states);
        return start == Grams.ABSENT ? Double.NaN : counts.bounces[number] / grams.count(start, number);
    }

    /** Returns the share of a symbol's occurrences that end a sequence. */
    public double exitRate(String symbol) {
        return exitRate(counts.alphabet.require(symbol));
    }

    private double exitRate(int symbol) {
        int history = grams.longer(Grams.ROOT, symbol);
        return history == Grams.ABSENT ? 1 : counts.ends[symbol] / (counts.ends[symbol] + grams.total(history));
    }

    private int history(int[] codes, int start, int step) {
        int history = Grams.ABSENT;
        for (int back = step - 1; back >= Math.max(start - 1, step - order); back--) {
            int symbol = back < start ? states : codes[back];
            if (symbol == -1) {
                break;
            }
            int longer = symbol < 0 ? Grams.ABSENT : grams.longer(Math.max(history, Grams.ROOT), symbol);
            if (longer == Grams.ABSENT) {
                return smoothing > 0 ? Grams.ABSENT : history;
            }
            history = longer;
        }
        return history;
    }

    private double chance(int history, int last, int next) {
        if (history == Grams.ABSENT) {
            return smoothing > 0 || last < 0 ? 1.0 / states : last == next ? 1 : 0;
        }
        return ((next < 0 ? 0 : grams.count(history, next)) + smoothing) / (grams.total(history) + smoothing * states);
    }

    private double[] chances(int[] codes, int start, int step) {
        int history = history(codes, start, step);
        double[] chances = new double[states];
        Arrays.setAll(chances, next -> chance(history, step > start ? codes[step - 1] : -1, next));
        return chances;
    }

    @Override
    public double[] score(Sequences data, Context context) {
        int[] codes = counts.alphabet.encode(data.symbols());
        double[] scores = new double[data.count()];
        Blocks.of(data.count(), 64).forEach(context, (from, to) -> {
            for (int sequence = from; sequence < to; sequence++) {
                int start = data.start(sequence);
                for (int step = start; step < data.end(sequence); step++) {
                    int last = step > start ? codes[step - 1] : Alphabet.UNKNOWN;
                    if (codes[step] != -1 && last != -1) {
                        scores[sequence] += Math.log(chance(history(codes, start, step), last, codes[step]));
                    }
                }
            }
        });
        return scores;
    }

    /** Returns the chance of each symbol coming next, after each sequence. After an unknown symbol, all are alike. */
    @Override
    public Matrix probabilities(Sequences data, Context context) {
        int[] codes = counts.alphabet.encode(data.symbols());
        DoubleMatrix chances = DoubleMatrix.zeros(data.count(), states);
        for (int sequence = 0; sequence < data.count(); sequence++) {
            chances.setRow(sequence, chances(codes, data.start(sequence), data.end(sequence)));
        }
        return chances;
    }

    /** Returns the likeliest next symbol after each sequence, or an empty text if there is nothing to go on. */
    public List<String> predict(Sequences data) {
        int[] codes = counts.alphabet.encode(data.symbols());
        return IntStream.range(0, data.count())
                .mapToObj(sequence -> likeliestNext(codes, data.start(sequence), data.end(sequence)))
                .toList();
    }

    private String likeliestNext(int[] codes, int start, int end) {
        int history = history(codes, start, end);
        if (history == Grams.ABSENT) {
            return smoothing > 0 || end == start || codes[end - 1] < 0
                    ? ""
                    : symbols().get(codes[end - 1]);
        }
        double[] tallies = Arrays.stream(followers[history])
                .mapToDouble(next -> grams.count(history, next))
                .toArray();
        return symbols().get(followers[history][Doubles.argMax(tallies)]);
    }

    /** Draws one sequence of exactly this length. */
    public List<String> generate(int length, long seed) {
        return walk(length, false, new SplittableRandom(seed));
    }

    /** Draws sequences, each of which ends at a symbol as often as the fitted ones did, or at a million steps. */
    public List<List<String>> sample(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, count)
                .mapToObj(sequence -> walk(1_000_000, true, random))
                .toList();
    }

    private List<String> walk(int most, boolean mayEnd, SplittableRandom random) {
        int[] codes = new int[16];
        List<String> walk = new ArrayList<>();
        for (int step = 0; step < most; step++) {
            codes = step < codes.length ? codes : Arrays.copyOf(codes, 2 * step);
            codes[step] = draw(history(codes, 0, step), step > 0 ? codes[step - 1] : -1, random);
            walk.add(symbols().get(codes[step]));
            if (mayEnd && random.nextDouble() < exitRate(codes[step])) {
                break;
            }
        }
        return walk;
    }

    private int draw(int history, int last, SplittableRandom random) {
        if (history == Grams.ABSENT) {
            return smoothing > 0 || last < 0 ? random.nextInt(states) : last;
        }
        double left = random.nextDouble(grams.total(history) + smoothing * states);
        for (int next : followers[history]) {
            left -= grams.count(history, next);
            if (left < 0) {
                return next;
            }
        }
        return random.nextInt(states);
    }

    @Override
    public Output defaultOutput() {
        return Output.SCORE;
    }

    @Override
    List<String> outcomes() {
        return symbols();
    }

    @Override
    Column predictions(Sequences data, Context context) {
        return new TextColumn("next", predict(data));
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("order", order);
        figures.put("symbols", states);
        figures.put("perplexity", perplexity);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("symbols", symbols())
                .put("ends", counts.ends)
                .put("bounces", counts.bounces)
                .put("perplexity", perplexity);
        grams.write(state);
        layout().write(state);
    }

    static MarkovModel read(Options options, ModelState state) {
        Alphabet alphabet = new Alphabet(state.strings("symbols", ModelState.ANY));
        int states = alphabet.size();
        Counts counts = new Counts(
                alphabet, Grams.read(state, states), state.doubles("ends", states), state.doubles("bounces", states));
        return new MarkovModel(options, TableLayout.read(state), counts, state.number("perplexity"));
    }
}
