package io.latent.text;

import io.latent.data.InvalidInputException;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * word2vec (Mikolov et al., 2013): a vector for each word, learnt by predicting words from those near them, so that words
 * used alike lie close.
 *
 * <p>The words of one window share their negative samples (Ji et al., 2016), which turns the work into small matrix
 * products. An epoch costs words x window x (negatives + 1) x dimensions. On a corpus of over 400,000 words, threads update
 * the vectors without locks, so only a fit on one thread repeats to the bit.
 *
 * <p>Negative sampling raises ln sigmoid(u.v) for a word and its context, and ln sigmoid(-u.v) for each random word. A
 * text in which no line keeps two words is refused.
 */
public final class Word2Vec extends Estimator<Corpus, Word2VecModel, Word2Vec> {
    /** What predicts what. */
    public enum Architecture {
        /** Each word of a window predicts its centre. */
        SKIP_GRAM,
        /** The mean of a window predicts its centre: quicker, and weaker on rare words. */
        CBOW
    }

    /** How a prediction is scored. */
    public enum Objective {
        /** Against a few random words, drawn in proportion to count^0.75. */
        NEGATIVE_SAMPLING,
        /** Along the word's path in a Huffman tree. */
        HIERARCHICAL_SOFTMAX
    }

    /** How text is cut into words. */
    public enum Tokens {
        /** Runs of letters and digits in any script, in lower case. Each Chinese character or hiragana is a word. */
        WORDS,
        /** The same, with letter case kept. */
        CASED_WORDS,
        /** Whatever lies between spaces, exactly: for text that is cut up already. */
        SPACES
    }

    static final Option<Integer> DIMENSIONS =
            Option.integer("dimensions", 1, "Length of each vector").byDefault(100);
    static final Option<Architecture> ARCHITECTURE =
            Option.choice("architecture", Architecture.SKIP_GRAM, "What predicts what");
    static final Option<Objective> OBJECTIVE =
            Option.choice("objective", Objective.NEGATIVE_SAMPLING, "How a prediction is scored");
    static final Option<Integer> WINDOW = Option.integer("window", 1, "Most words on each side that count as context")
            .byDefault(5);
    static final Option<Integer> NEGATIVE = Option.integer(
                    "negative", 1, "Random words for each prediction, in negative sampling")
            .byDefault(5);
    static final Option<Integer> MIN_COUNT = Option.integer("min-count", 1, "Leave out words that are rarer than this")
            .byDefault(5);
    static final Option<Double> SUBSAMPLE = Option.nonNegative(
                    "subsample", "Thin out words that are commoner than this share; 0 keeps all")
            .byDefault(1e-3);
    static final Option<Integer> EPOCHS =
            Option.integer("epochs", 1, "Passes over the text; auto is 5, or up to 50 for a small one");
    static final Option<Double> LEARNING_RATE = Option.share(
                    "learning-rate", "First step size, which falls evenly to 0")
            .byDefault(0.05);
    static final Option<Tokens> TOKENS = Option.choice("tokens", Tokens.WORDS, "How text is cut into words");
    static final Option<Integer> PHRASES = Option.integer(
                    "phrases", 0, "Rounds of joining pairs that go together, as in new_york")
            .byDefault(0);
    static final Option<Double> PHRASE_THRESHOLD = Option.positive(
                    "phrase-threshold", "How many times likelier than chance a pair must be, to be joined")
            .byDefault(100.0);

    public static final Algorithm<Corpus, Word2VecModel> ALGORITHM = new Algorithm<>(
            "word2vec",
            Corpus.class,
            List.of(
                    DIMENSIONS,
                    ARCHITECTURE,
                    OBJECTIVE,
                    WINDOW,
                    NEGATIVE,
                    MIN_COUNT,
                    SUBSAMPLE,
                    EPOCHS,
                    LEARNING_RATE,
                    TOKENS,
                    PHRASES,
                    PHRASE_THRESHOLD),
            options -> new Word2Vec(options, null),
            Word2VecModel::read);

    private final @Nullable Word2VecModel base;

    private Word2Vec(Options options, @Nullable Word2VecModel base) {
        super(options);
        this.base = base;
    }

    public static Word2Vec defaults() {
        return new Word2Vec(ALGORITHM.defaults(), null);
    }

    /** Returns an estimator that trains a model further, with its options. It keeps every word, and adds new ones. */
    public static Word2Vec startingFrom(Word2VecModel model) {
        return startingFrom(model, model.options());
    }

    /** Does the same with other options. The dimensions and the objective cannot change. */
    public static Word2Vec startingFrom(Word2VecModel model, Options options) {
        for (Option<?> fixed : List.of(DIMENSIONS, OBJECTIVE)) {
            if (!options.text(fixed).equals(model.options().text(fixed))) {
                throw InvalidInputException.of(
                        "%s must stay %s, as in the model that is trained further",
                        fixed.name(), model.options().text(fixed));
            }
        }
        return new Word2Vec(options, model);
    }

    public Word2Vec dimensions(int length) {
        return with(DIMENSIONS, length);
    }

    public Word2Vec architecture(Architecture architecture) {
        return with(ARCHITECTURE, architecture);
    }

    public Word2Vec objective(Objective objective) {
        return with(OBJECTIVE, objective);
    }

    /** Sets the most words on each side that count as context. Each window's reach is drawn from 1 to this. */
    public Word2Vec window(int words) {
        return with(WINDOW, words);
    }

    public Word2Vec negative(int words) {
        return with(NEGATIVE, words);
    }

    public Word2Vec minCount(int count) {
        return with(MIN_COUNT, count);
    }

    /** Keeps a word whose share of the text is f with chance sqrt(t / f) + t / f, for this threshold t. */
    public Word2Vec subsample(double threshold) {
        return with(SUBSAMPLE, threshold);
    }

    public Word2Vec epochs(int count) {
        return with(EPOCHS, count);
    }

    public Word2Vec learningRate(double rate) {
        return with(LEARNING_RATE, rate);
    }

    public Word2Vec tokens(Tokens tokens) {
        return with(TOKENS, tokens);
    }

    /** Sets the rounds of joining pairs: one finds new_york, and two new_york_times. */
    public Word2Vec phrases(int rounds) {
        return with(PHRASES, rounds);
    }

    /** Joins a and b where (count(a b) - min-count) x words / (count(a) x count(b)) exceeds this. */
    public Word2Vec phraseThreshold(double threshold) {
        return with(PHRASE_THRESHOLD, threshold);
    }

    /** Fits. A corpus that cannot be read gives an {@link java.io.UncheckedIOException}. */
    @Override
    public Fitted<Word2VecModel> fitted(Corpus corpus, Context context) {
        Word2VecModel model = new Word2VecFit(options(), base, context).run(corpus);
        return new Fitted<>(model, () -> model.vectors().toTable());
    }

    @Override
    public Optional<String> beyondOptions() {
        return Optional.ofNullable(base).map(held -> "a starting model");
    }

    @Override
    protected Word2Vec copy(Options options) {
        return base == null ? new Word2Vec(options, null) : startingFrom(base, options);
    }
}
