package io.latent.sequence;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.density.Covariance;
import io.latent.density.internal.Ridge;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A hidden Markov model fitted by counting, from sequences whose states are known: each tag is a state. Rare and unknown
 * words lean on the tags of words that are spelt alike (Brants, 2000). Rows of numbers get a Gaussian for each tag. A step
 * with no tag teaches nothing. A fit is one pass.
 *
 * <p>The chance of a move is (count + smoothing) / (total + smoothing x tags). Memory is in proportion to tags x (tags
 * + symbols). Data in which no step has both an observation and a tag is refused.
 */
public final class Tagger extends Estimator<Sequences, HmmModel, Tagger> {
    static final Option<Double> SMOOTHING = Option.nonNegative(
                    "smoothing", "Added to each count of moves, and spread over each word's tags by its spelling")
            .byDefault(0.3);

    public static final Algorithm<Sequences, HmmModel> ALGORITHM =
            new Algorithm<>("tagger", Sequences.class, List.of(SMOOTHING, Hmm.COVARIANCE), Tagger::new, HmmModel::read);

    private Tagger(Options options) {
        super(options);
    }

    public static Tagger defaults() {
        return new Tagger(ALGORITHM.defaults());
    }

    /** Sets what is added to the counts. With 0, the model is their plain shares. */
    public Tagger smoothing(double count) {
        return with(SMOOTHING, count);
    }

    public Tagger covariance(Covariance shape) {
        return with(Hmm.COVARIANCE, shape);
    }

    @Override
    public Fitted<HmmModel> fitted(Sequences data, Context context) {
        data.requireObserved();
        int[] tags = data.labels().codes();
        int k = data.labels().names().size();
        Memory.require(
                48.0
                        * k
                        * (k + (data.hasSymbols() ? 3.0 * data.symbols().names().size() : 0)),
                "a tagger of " + Words.count(k, "tag"));
        double[] starts = new double[k];
        double[][] moves = new double[k][k];
        for (int sequence = 0; sequence < data.count(); sequence++) {
            context.checkCancelled();
            for (int step = data.start(sequence); step < data.end(sequence); step++) {
                if (tags[step] >= 0 && step == data.start(sequence)) {
                    starts[tags[step]]++;
                } else if (tags[step] >= 0 && tags[step - 1] >= 0) {
                    moves[tags[step - 1]][tags[step]]++;
                }
            }
        }
        int[] taught = IntStream.range(0, tags.length)
                .filter(step -> tags[step] >= 0 && !data.isMissing(step))
                .toArray();
        if (taught.length == 0) {
            throw new InvalidInputException("no step has both an observation and a tag");
        }
        double smoothing = options().get(SMOOTHING);
        Arrays.setAll(moves, from -> Chances.of(moves[from], smoothing));
        Parameters parameters = new Parameters(
                Chances.of(starts, smoothing),
                moves,
                data.hasSymbols() ? words(data, taught, k) : gaussians(data, taught, k, context));
        return SequenceModel.applying(
                new HmmModel(
                        options(),
                        FitReport.solved(List.of()),
                        data.layout(),
                        parameters,
                        data.labels().names(),
                        new double[0]),
                data,
                context);
    }

    private Emissions words(Sequences data, int[] taught, int k) {
        List<String> words = data.symbols().names();
        double[][] counts = new double[words.size()][k];
        for (int step : taught) {
            counts[data.symbols().codes()[step]][data.labels().codes()[step]]++;
        }
        Suffixes suffixes = Suffixes.of(words, counts);
        double[][] chances = new double[k][words.size()];
        for (int word = 0; word < words.size(); word++) {
            double weight = Doubles.sum(counts[word]) == 0 ? 1 : options().get(SMOOTHING);
            double[] guess = suffixes.guess(words.get(word));
            for (int tag = 0; tag < k; tag++) {
                chances[tag][word] = counts[word][tag] + weight * guess[tag];
            }
        }
        Arrays.setAll(chances, tag -> Chances.of(chances[tag], 0));
        return new SymbolEmissions(new Alphabet(words), chances, suffixes);
    }

    private Emissions gaussians(Sequences data, int[] taught, int k, Context context) {
        Matrix rows = data.rows().select(taught);
        int[] tags =
                Arrays.stream(taught).map(step -> data.labels().codes()[step]).toArray();
        double[][] weights = new double[k][];
        Arrays.fill(weights, new double[] {1});
        return new GaussianEmissions(
                Starts.ofLabels(options().get(Hmm.COVARIANCE), rows, tags, k, Starts.ridge(rows, Ridge.USUAL), context),
                weights);
    }

    @Override
    protected Tagger copy(Options options) {
        return new Tagger(options);
    }
}
