package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.density.Gaussians;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A hidden Markov model: from {@link Hmm}, from {@link Tagger}, or made from given numbers. A symbol that it has never
 * seen counts as a missing step, except that a tagger guesses from its spelling. An impossible sequence scores minus
 * infinity, and to ask for its states is an error.
 */
public final class HmmModel extends SequenceModel {
    private final Parameters parameters;
    private final List<String> tags;
    // The log-likelihood and BIC of a fit by Baum-Welch, and otherwise empty.
    private final double[] fit;

    /**
     * The likeliest paths.
     *
     * @param states the state at each step
     * @param logProbabilities for each sequence, the log of its joint probability with its path
     */
    public record Paths(int[] states, double[] logProbabilities) {}

    HmmModel(
            Options options,
            FitReport report,
            TableLayout layout,
            Parameters parameters,
            List<String> tags,
            double[] fit) {
        super(options, report, layout);
        this.parameters = parameters;
        this.tags = tags;
        this.fit = fit;
    }

    /** Returns a model whose states give out symbols, with a row of emissions for each state. */
    public static HmmModel of(double[] start, double[][] transitions, List<String> symbols, double[][] emissions) {
        return given(
                start,
                transitions,
                new SymbolEmissions(
                        new Alphabet(symbols),
                        Chances.checked(emissions, start.length, symbols.size(), "emissions"),
                        null));
    }

    /** Returns a model with a Gaussian for each state. */
    public static HmmModel of(double[] start, double[][] transitions, Gaussians gaussians) {
        double[][] weights = new double[start.length][];
        Arrays.fill(weights, new double[] {1});
        return of(start, transitions, gaussians, weights);
    }

    /** Returns a model with a mixture for each state: a row of weights, for that many of the Gaussians in turn. */
    public static HmmModel of(double[] start, double[][] transitions, Gaussians gaussians, double[][] weights) {
        Chances.checked(start, start.length, "the start");
        return given(
                start,
                transitions,
                new GaussianEmissions(
                        gaussians,
                        Chances.checked(weights, start.length, gaussians.count() / start.length, "weights")));
    }

    private static HmmModel given(double[] start, double[][] transitions, Emissions emissions) {
        Parameters parameters = Parameters.checked(start, transitions, emissions);
        return new HmmModel(
                Hmm.of(start.length).options(),
                FitReport.solved(List.of()),
                TableLayout.NONE,
                parameters,
                List.of(),
                new double[0]);
    }

    Parameters parameters() {
        return parameters;
    }

    public int k() {
        return parameters.k();
    }

    /** Returns each state's name: its tag, or its number. */
    public List<String> states() {
        return tags.isEmpty() ? Table.numbered("", 0, k()) : tags;
    }

    public double[] start() {
        return parameters.start.clone();
    }

    /** Returns the chance of each move, with a row for each state that is left. */
    public double[][] transitions() {
        return Doubles.copy(parameters.transitions);
    }

    @Override
    public List<String> symbols() {
        return parameters.emissions instanceof SymbolEmissions symbols
                ? symbols.alphabet().symbols()
                : List.of();
    }

    /** Returns a row for each state: the chance of each symbol, or the weight of each of its Gaussians. */
    public double[][] emissions() {
        return Doubles.copy(
                parameters.emissions instanceof SymbolEmissions symbols
                        ? symbols.chances()
                        : ((GaussianEmissions) parameters.emissions).weights());
    }

    /** Returns the Gaussians, state after state, if the steps are numbers. */
    public Optional<Gaussians> gaussians() {
        return parameters.emissions instanceof GaussianEmissions mixtures
                ? Optional.of(mixtures.gaussians())
                : Optional.empty();
    }

    @Override
    public double[] score(Sequences data, Context context) {
        return new Passes(data, k()).score(parameters, context);
    }

    /** Returns the chance of each state at each step, given the whole of its sequence. */
    @Override
    public Matrix probabilities(Sequences data, Context context) {
        DoubleMatrix chances = DoubleMatrix.zeros(data.steps(), k(), context);
        double[] scores = new double[data.count()];
        Counts.Receiver keep = (from, to, posteriors) -> {
            for (int step = from; step < to; step++) {
                System.arraycopy(posteriors, (step - from) * k(), chances.block(step), chances.offset(step), k());
            }
        };
        new Passes(data, k()).smooth(parameters, scores, counts -> keep, context);
        requirePossible(scores);
        return chances;
    }

    /** Returns the likeliest path through each sequence, by Viterbi's algorithm. */
    public Paths decode(Sequences data, Context context) {
        Emissions.Evidence evidence = parameters.emissions.on(data);
        Paths paths = new Paths(new int[data.steps()], new double[data.count()]);
        Blocks.of(data.count(), 1)
                .forEach(
                        context,
                        () -> new Viterbi(parameters, evidence),
                        (viterbi, sequence, next) -> paths.logProbabilities[sequence] =
                                viterbi.decode(data.start(sequence), data.end(sequence), paths.states));
        requirePossible(paths.logProbabilities);
        return paths;
    }

    /** Returns the state at each step of the likeliest paths. */
    public int[] predict(Sequences data) {
        return decode(data, Context.defaults()).states;
    }

    static void requirePossible(double[] scores) {
        for (int sequence = 0; sequence < scores.length; sequence++) {
            if (scores[sequence] == Double.NEGATIVE_INFINITY) {
                throw impossible(sequence);
            }
        }
    }

    /** Returns a new filter, which follows one live sequence. */
    public Filter filter() {
        return new Filter(parameters);
    }

    /** Draws one sequence, whose steps are labelled with the states that gave them. */
    public Sequences sample(int steps, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] path = new int[steps];
        for (int step = 0; step < steps; step++) {
            path[step] = Chances.draw(step == 0 ? parameters.start : parameters.transitions[path[step - 1]], random);
        }
        return parameters.emissions.sample(path, random).tagged(new Categories(states(), path));
    }

    @Override
    public boolean isPerStep(Output output) {
        return output != Output.SCORE;
    }

    @Override
    List<String> outcomes() {
        return states();
    }

    @Override
    Column predictions(Sequences data, Context context) {
        int[] path = decode(data, context).states;
        return tags.isEmpty()
                ? NumberColumn.of("state", path)
                : new TextColumn("tag", Arrays.stream(path).mapToObj(tags::get).toList());
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        if (!symbols().isEmpty()) {
            figures.put("symbols", symbols().size());
        }
        if (fit.length == 2) {
            figures.put("log_likelihood", fit[0]);
            figures.put("bic", fit[1]);
        }
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("start", parameters.start).put("transitions", Matrix.of(parameters.transitions));
        parameters.emissions.write(state);
        state.put("tags", tags).put("fit", fit);
        layout().write(state);
    }

    static HmmModel read(Options options, ModelState state) {
        double[] start = state.doubles("start", ModelState.ANY);
        int k = start.length;
        Emissions emissions = state.has("symbols") ? SymbolEmissions.read(state, k) : GaussianEmissions.read(state, k);
        List<String> tags = state.strings("tags", ModelState.ANY);
        state.require(tags.isEmpty() || tags.size() == k, "its tags are not its states");
        return new HmmModel(
                options,
                state.report(),
                TableLayout.read(state),
                Parameters.checked(start, state.rows("transitions", k, k), emissions),
                tags,
                state.doubles("fit", ModelState.ANY));
    }
}
