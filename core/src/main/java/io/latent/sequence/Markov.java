package io.latent.sequence;

import io.latent.data.internal.Distributable;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Parts;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.sequence.internal.SequenceParts;
import java.util.List;
import java.util.Map;

/**
 * A Markov model of any order (Shannon, 1948): the chance of each symbol given the few before it, which is (count +
 * smoothing) / (total + smoothing x symbols). Only the histories that occur are stored, so a fit costs steps x order
 * in time and at most that in memory. Nothing is counted across the end of a sequence or across a missing step.
 */
public final class Markov extends Estimator<Sequences, MarkovModel, Markov>
        implements Distributable<SequenceParts, MarkovModel> {
    static final Option<Integer> ORDER = Option.integer("order", 1, "How many symbols the next one depends on")
            .byDefault(1);
    static final Option<Double> SMOOTHING = Option.nonNegative(
                    "smoothing", "Added to every count, so that nothing is impossible")
            .byDefault(0.0);

    public static final Algorithm<Sequences, MarkovModel> ALGORITHM =
            new Algorithm<>("markov", Sequences.class, List.of(ORDER, SMOOTHING), Markov::new, MarkovModel::read);

    private Markov(Options options) {
        super(options);
    }

    public static Markov of(int order) {
        return defaults().order(order);
    }

    /** Returns an estimator that looks one symbol back. */
    public static Markov defaults() {
        return new Markov(ALGORITHM.defaults());
    }

    /** Sets how many symbols the next one depends on. */
    public Markov order(int order) {
        return with(ORDER, order);
    }

    /** Sets what is added to every count. */
    public Markov smoothing(double count) {
        return with(SMOOTHING, count);
    }

    @Override
    public Fitted<MarkovModel> fitted(Sequences data, Context context) {
        return SequenceModel.applying(fit(Census.of(data), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public MarkovModel fitParts(SequenceParts data, Context context) {
        return fit(Census.of(data, context), context);
    }

    private MarkovModel fit(Census data, Context context) {
        int order = options().get(ORDER);
        MarkovModel.Counts counts = data.parts()
                .reduce((part, local) -> count(part.sequences(), order, local), MarkovModel.Counts::merge, context);
        Map<String, String> settings = options().texts();
        Parts.Step<SequenceParts.Part, double[]> score = (part, local) -> {
            MarkovModel model = new MarkovModel(ALGORITHM.defaults().with(settings), TableLayout.NONE, counts, 1);
            return new double[] {Doubles.sum(model.score(part.sequences(), local))};
        };
        double perplexity = Math.exp(-data.parts().sum(score, context)[0] / (double) data.observed());
        return new MarkovModel(options(), data.layout(), counts, perplexity);
    }

    private static MarkovModel.Counts count(Sequences data, int order, Context context) {
        Alphabet alphabet = new Alphabet(data.symbols().names());
        int[] codes = data.symbols().codes();
        Grams grams = new Grams();
        double[] ends = new double[alphabet.size()];
        double[] bounces = new double[alphabet.size()];
        for (int sequence = 0; sequence < data.count(); sequence++) {
            context.progress("Counting", sequence, data.count());
            tally(codes, data.start(sequence), data.end(sequence), alphabet.size(), order, grams);
            int last = data.length(sequence) == 0 ? -1 : codes[data.end(sequence) - 1];
            if (last >= 0) {
                ends[last]++;
                bounces[last] += data.length(sequence) == 1 ? 1 : 0;
            }
        }
        return new MarkovModel.Counts(alphabet, grams, ends, bounces);
    }

    /** Counts each step after its history of every length. The start of a sequence is a symbol in a history. */
    private static void tally(int[] codes, int start, int end, int startSymbol, int order, Grams grams) {
        for (int step = start; step < end; step++) {
            int history = Grams.ROOT;
            for (int back = step - 1; codes[step] >= 0 && back >= Math.max(start - 1, step - order); back--) {
                int symbol = back < start ? startSymbol : codes[back];
                if (symbol < 0) {
                    break;
                }
                history = grams.addLonger(history, symbol);
                grams.tally(history, codes[step]);
            }
        }
    }

    @Override
    protected Markov copy(Options options) {
        return new Markov(options);
    }
}
