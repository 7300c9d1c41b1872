package io.latent.sequence;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Distributable;
import io.latent.density.Covariance;
import io.latent.density.internal.Ridge;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.sequence.internal.SequenceParts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A hidden Markov model, fitted by Baum-Welch (Baum and others, 1970; Rabiner, 1989): each step comes from one of k
 * unseen states, which follow a Markov chain. A state gives out symbols, or rows of numbers from a Gaussian or a
 * mixture of them, as the data has it.
 *
 * <p>An iteration costs about 3 x steps x k^2 besides the emissions, and memory is 24 x k bytes for each step of the
 * longest sequence. A missing step takes its turn in the chain, and says nothing about the state.
 */
public final class Hmm extends Estimator<Sequences, HmmModel, Hmm> implements Distributable<SequenceParts, HmmModel> {
    /** Which moves between states are allowed. */
    public enum Topology {
        /** Any state may start, and follow any other. */
        FULL,
        /** Sequences start in state 0, and at each step stay or move on to the next state, as the sounds of a word do. */
        LEFT_TO_RIGHT
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of hidden states; auto chooses by BIC");
    static final Option<Integer> MAX_K =
            Option.integer("max-k", 1, "Most states that -k auto tries").byDefault(12);
    static final Option<Topology> TOPOLOGY = Option.choice("topology", Topology.FULL, "Moves that are allowed");
    static final Option<Covariance> COVARIANCE = Option.choice("covariance", Covariance.FULL, "Shape of the Gaussians");
    static final Option<Integer> COMPONENTS =
            Option.integer("components", 1, "Gaussians in each state").byDefault(1);
    static final Option<Double> RIDGE = Option.positive(
                    "ridge", "Share of each column's variance that is added to every covariance")
            .byDefault(Ridge.USUAL);
    static final Option<Double> SMOOTHING =
            Option.nonNegative("smoothing", "Added to every expected count").byDefault(0.0);
    static final Option<Integer> RESTARTS =
            Option.integer("restarts", 1, "Fits to run, of which the best is kept; auto is 4 for small data, else 1");
    static final Option<Integer> MAX_ITERATIONS =
            Option.integer("max-iterations", 1, "Most passes over the steps").byDefault(200);
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when an iteration gains less log-likelihood per step than this")
            .byDefault(1e-5);

    public static final Algorithm<Sequences, HmmModel> ALGORITHM = new Algorithm<>(
            "hmm",
            Sequences.class,
            List.of(K, MAX_K, TOPOLOGY, COVARIANCE, COMPONENTS, RIDGE, SMOOTHING, RESTARTS, MAX_ITERATIONS, TOLERANCE),
            options -> new Hmm(options, null),
            HmmModel::read);

    private final @Nullable Parameters given;

    private Hmm(Options options, @Nullable Parameters given) {
        super(options);
        this.given = given;
    }

    public static Hmm of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that tries k from 1 up, until two in a row do not improve BIC. */
    public static Hmm defaults() {
        return new Hmm(ALGORITHM.defaults(), null);
    }

    /** Returns an estimator that improves a model, and keeps its states, its kind of emission and its zeros. */
    public static Hmm startingFrom(HmmModel model) {
        return new Hmm(ALGORITHM.defaults().with(K, model.k()), model.parameters());
    }

    /** Sets the number of hidden states. */
    public Hmm k(int k) {
        if (given != null && k != options().get(K)) {
            throw InvalidInputException.of(
                    "k must stay %d, as in the model that is improved",
                    options().get(K));
        }
        return with(K, k);
    }

    /** Sets the most states that the choice of k tries. */
    public Hmm maxK(int k) {
        return with(MAX_K, k);
    }

    public Hmm topology(Topology topology) {
        return with(TOPOLOGY, topology);
    }

    public Hmm covariance(Covariance shape) {
        return with(COVARIANCE, shape);
    }

    /** Sets the number of Gaussians in each state. */
    public Hmm components(int count) {
        return with(COMPONENTS, count);
    }

    /** Sets the share of each column's variance that is added to every covariance. */
    public Hmm ridge(double share) {
        return with(RIDGE, share);
    }

    /** Sets what is added to every expected count. */
    public Hmm smoothing(double count) {
        return with(SMOOTHING, count);
    }

    /** Sets the number of fits, of which the likeliest is kept. */
    public Hmm restarts(int count) {
        return with(RESTARTS, count);
    }

    public Hmm maxIterations(int count) {
        return with(MAX_ITERATIONS, count);
    }

    /** Sets the least log-likelihood per step that an iteration must gain. With 0, every iteration runs. */
    public Hmm tolerance(double gain) {
        return with(TOLERANCE, gain);
    }

    @Override
    public Fitted<HmmModel> fitted(Sequences data, Context context) {
        return SequenceModel.applying(fit(Census.of(data), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public HmmModel fitParts(SequenceParts data, Context context) {
        return fit(Census.of(data, context), context);
    }

    private HmmModel fit(Census data, Context context) {
        HmmFit fit = new HmmFit(options(), data, context);
        return given == null ? fit.run() : fit.from(given);
    }

    @Override
    public Optional<String> beyondOptions() {
        return Optional.ofNullable(given).map(held -> "a starting model");
    }

    @Override
    protected Hmm copy(Options options) {
        return new Hmm(options, given);
    }
}
