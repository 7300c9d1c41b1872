package io.latent.text;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.kernels.EmbeddingKernels;
import io.latent.kernels.Tile;
import io.latent.model.FitFailedException;
import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One fit of {@link Word2Vec}: counts the words, settles the vocabulary, and runs the epochs. */
final class Word2VecFit {
    // With fewer words each, threads would mostly overwrite one another.
    private static final int WORDS_PER_THREAD = 200_000;
    private static final double ENOUGH_WORDS = 5e6;
    private static final double LAST_RATE = 0.004;

    private final Options options;
    private final @Nullable Word2VecModel base;
    private final Context context;
    private final SplittableRandom random;
    private final List<String> notes = new ArrayList<>();
    private final List<String> words = new ArrayList<>();

    Word2VecFit(Options options, @Nullable Word2VecModel base, Context context) {
        this.options = options;
        this.base = base;
        this.context = context;
        random = options.random();
    }

    Word2VecModel run(Corpus corpus) {
        return run(corpus, Runtime.getRuntime().maxMemory() / 4 / Integer.BYTES);
    }

    Word2VecModel run(Corpus corpus, long mostKeptWords) {
        WordStream stream = new WordStream(corpus, options.get(Word2Vec.TOKENS), mostKeptWords, context);
        for (int round = 0; round < options.get(Word2Vec.PHRASES); round++) {
            Predicate<String> known = phrase -> base != null && base.vectors().contains(phrase);
            stream.rewrite(
                    new Phrases(stream, options.get(Word2Vec.MIN_COUNT), options.get(Word2Vec.PHRASE_THRESHOLD), known),
                    context);
        }
        int[] numbers = settleVocabulary(stream);
        long[] fresh = Arrays.stream(numbers).mapToLong(stream::count).toArray();
        long[] counts = fresh.clone();
        if (base != null) {
            // A tree must keep the shape that its weights were learnt for.
            long[] old = base.counts();
            Arrays.setAll(counts, row -> (row < old.length ? old[row] : 0) + (isTree() ? 0 : fresh[row]));
        }
        int dimensions = options.get(Word2Vec.DIMENSIONS);
        int stride = EmbeddingKernels.padded(dimensions);
        String job = Words.count(words.size(), "word") + " of " + dimensions + " dimensions";
        Memory.require(16.0 * words.size() * stride, job);
        if ((long) words.size() * stride > Integer.MAX_VALUE - 8) {
            throw InvalidInputException.of("%s are more than 2^31 numbers: raise min-count", job);
        }
        Tile inputs = Tile.zeros(words.size(), stride).columnRange(0, dimensions);
        Tile outputs = Tile.zeros(words.size(), stride).columnRange(0, dimensions);
        initialise(inputs, outputs);
        Targets targets =
                isTree() ? new Targets.Tree(counts) : new Targets.Negatives(counts, options.get(Word2Vec.NEGATIVE));
        List<Double> losses = train(stream, new Thinning(stream, numbers, fresh, stride), inputs, outputs, targets);
        FitReport report = new FitReport("loss", losses, FitReport.Stop.ITERATION_LIMIT, notes);
        if (!Float.isFinite(VECTORS.largestMagnitude(inputs.data(), 0, inputs.data().length))) {
            throw new FitFailedException("the fit diverged: lower the learning rate");
        }
        return new Word2VecModel(
                options,
                report,
                WordVectors.of(words, FloatMatrix.copyOf(inputs)),
                FloatMatrix.copyOf(outputs),
                counts);
    }

    private boolean isTree() {
        return options.get(Word2Vec.OBJECTIVE) == Word2Vec.Objective.HIERARCHICAL_SOFTMAX;
    }

    /** Lists the words, those known already and then the commonest first, and returns their numbers in the stream. */
    private int[] settleVocabulary(WordStream stream) {
        int minCount = options.get(Word2Vec.MIN_COUNT);
        Lexicon lexicon = stream.lexicon;
        words.addAll(base == null ? List.of() : base.vectors().words());
        List<String> added = IntStream.range(0, lexicon.size())
                .filter(word -> stream.count(word) >= minCount
                        && (base == null || !base.vectors().contains(lexicon.word(word))))
                .boxed()
                .sorted(Comparator.comparingLong(word -> -stream.count(word)))
                .map(lexicon::word)
                .toList();
        if (base != null && isTree() && !added.isEmpty()) {
            notes.add(
                    "Left out " + Words.count(added.size(), "new word") + ": a hierarchical softmax cannot take more.");
        } else {
            words.addAll(added);
        }
        if (stream.total() == 0 || words.size() < 2) {
            throw new InvalidInputException(
                    stream.total() == 0
                            ? "the text has no words"
                            : "the text has " + Words.count(stream.total(), "word")
                                    + ", and under 2 distinct ones occur " + Words.count(minCount, "time")
                                    + ": lower min-count, or give more text");
        }
        return words.stream().mapToInt(lexicon::numberOf).toArray();
    }

    private void initialise(Tile inputs, Tile outputs) {
        int known = base == null ? 0 : base.vectors().words().size();
        for (int row = 0; row < inputs.rows(); row++) {
            for (int column = 0; column < inputs.columns(); column++) {
                if (base != null && row < known) {
                    inputs.set(row, column, (float) base.vectors().matrix().get(row, column));
                    outputs.set(row, column, (float) base.outputs().get(row, column));
                } else {
                    inputs.set(row, column, (float) (random.nextDouble(-1, 1) / inputs.columns()));
                }
            }
        }
    }

    private List<Double> train(WordStream stream, Thinning thinning, Tile inputs, Tile outputs, Targets targets) {
        int epochs = options.find(Word2Vec.EPOCHS).orElse((int)
                Math.max(5, Math.min(50, ENOUGH_WORDS / (double) stream.total())));
        double firstRate = options.get(Word2Vec.LEARNING_RATE);
        int threads = (int) Math.max(1, Math.min(context.threads(), stream.total() / WORDS_PER_THREAD));
        long total = epochs * stream.total();
        AtomicLong done = new AtomicLong();
        List<Double> losses = new ArrayList<>();
        for (int epoch = 0; epoch < epochs; epoch++) {
            long[] seeds = random.longs(threads).toArray();
            Trainer[] trainers = new Trainer[threads];
            stream.share(threads, context, thread -> {
                // Made on its own thread, so that its scratch space shares no cache line with another's.
                SplittableRandom own = new SplittableRandom(seeds[thread]);
                trainers[thread] = new Trainer(inputs.data(), outputs.data(), inputs.stride(), options, targets, own);
                return chunk -> {
                    float rate = (float) (firstRate * Math.max(LAST_RATE, 1 - (double) done.get() / (double) total));
                    context.progress(
                            "word2vec", done.addAndGet(thinning.feed(chunk, trainers[thread], rate, own)), total);
                };
            });
            long predictions =
                    Arrays.stream(trainers).mapToLong(Trainer::predictions).sum();
            if (predictions == 0) {
                throw new InvalidInputException(
                        "no line of the text keeps two words, so there is nothing to learn from. Check min-count and subsample");
            }
            losses.add(Arrays.stream(trainers).mapToDouble(Trainer::loss).sum() / (double) predictions);
        }
        return losses;
    }

    /** Drops the rare words, and the common ones at random. */
    private final class Thinning {
        private final int[] offsets;
        private final float[] chances;

        Thinning(WordStream stream, int[] numbers, long[] counts, int stride) {
            offsets = new int[stream.lexicon.size()];
            chances = new float[offsets.length];
            double threshold = options.get(Word2Vec.SUBSAMPLE)
                    * (double) Arrays.stream(counts).sum();
            for (int row = 0; row < numbers.length; row++) {
                double ratio = threshold / (double) counts[row];
                offsets[numbers[row]] = row * stride;
                chances[numbers[row]] = threshold == 0 ? 1 : (float) (Math.sqrt(ratio) + ratio);
            }
        }

        /** Gives a chunk's lines to a trainer, and returns how many words the chunk had. */
        int feed(int[] chunk, Trainer trainer, float rate, SplittableRandom draws) {
            int[] line = new int[chunk.length];
            int length = 0;
            int seen = 0;
            for (int word : chunk) {
                if (word == Tokeniser.LINE_END) {
                    trainer.learn(line, length, rate);
                    length = 0;
                } else if (word < chances.length) {
                    seen++;
                    line[length] = offsets[word];
                    length += chances[word] >= 1 || draws.nextFloat() < chances[word] ? 1 : 0;
                }
            }
            trainer.learn(line, length, rate);
            return seen;
        }
    }
}
