package io.latent.recommend;

import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Shards;
import io.latent.model.Algorithm;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.recommend.internal.ShardedAls;
import java.util.ArrayList;
import java.util.List;

/**
 * Matrix factorization by alternating least squares. An iteration costs entries x k, plus (users + items) x k^2.
 *
 * <p>On ratings it fits {@code mean + user bias + item bias + user factors . item factors} to the known ones (Koren, Bell
 * and Volinsky, 2009), standardised, and learns its penalties from the data. Which items a user chose to rate
 * is evidence too, and sets the mean of their prior.
 *
 * <p>Lists are not ordered by predicted rating,
 * which favours items that almost nobody would choose: a second, implicit factorization learns who chooses what.
 *
 * <p>On implicit feedback it fits every pair, with more weight on those that are present (Hu, Koren and Volinsky,
 * 2008). Rows with no values are always taken so, and a negative count is refused.
 *
 * <pre>{@code
 * AlsModel model = Als.of(32).fit(ratings);
 * List<Recommendation> best = model.recommend("ann", 10);
 * }</pre>
 */
public final class Als extends RecommenderEstimator<AlsModel, Als>
        implements Distributable<Shards<Ratings>, ShardedAls> {
    private static final int MOST_FACTORS = 1024;

    static final Option<Integer> K = Option.integer("k", 1, "Number of factors")
            .where(k -> k >= 1 && k <= MOST_FACTORS, "from 1 to " + MOST_FACTORS)
            .byDefault(32);
    static final Option<Boolean> LOG_COUNTS = Option.flag("log-counts", "Fit ln(1 + count), on the known counts only");
    static final Option<Double> PENALTY = Option.positive("penalty", "Penalty on squared factors; auto suits the data");
    static final Option<Double> BIAS_PENALTY =
            Option.positive("bias-penalty", "Penalty on squared biases; auto learns it");
    static final Option<Double> CONFIDENCE =
            Option.positive("confidence", "Extra weight of a usual implicit count; auto suits the data");
    static final Option<Integer> MAX_ITERATIONS =
            Option.integer("max-iterations", 1, "Most iterations").byDefault(30);
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when an iteration changes the objective by less than this share")
            .byDefault(0.003);

    public static final Algorithm<Ratings, AlsModel> ALGORITHM = new Algorithm<>(
            "als",
            Ratings.class,
            List.of(K, Feedback.IMPLICIT, LOG_COUNTS, PENALTY, BIAS_PENALTY, CONFIDENCE, MAX_ITERATIONS, TOLERANCE),
            Als::new,
            AlsModel::read);

    private Als(Options options) {
        super(options);
    }

    public static Als defaults() {
        return new Als(ALGORITHM.defaults());
    }

    public static Als of(int k) {
        return defaults().k(k);
    }

    /** Sets the number of factors. */
    public Als k(int k) {
        return with(K, k);
    }

    /** Takes the values as counts of use, and what is absent as weak dislike. */
    public Als implicit(boolean implicit) {
        return with(Feedback.IMPLICIT, implicit);
    }

    /** Fits ln(1 + count) as it would a rating, and predicts counts. */
    public Als logCounts(boolean logCounts) {
        return with(LOG_COUNTS, logCounts);
    }

    /** Fixes the penalty on each squared factor. Ratings are standardised first, so it does not depend on their scale. */
    public Als penalty(double penalty) {
        return with(PENALTY, penalty);
    }

    public Als biasPenalty(double penalty) {
        return with(BIAS_PENALTY, penalty);
    }

    /** Gives an implicit count r the weight {@code 1 + alpha log2(1 + r / mean count)}. */
    public Als confidence(double alpha) {
        return with(CONFIDENCE, alpha);
    }

    public Als maxIterations(int iterations) {
        return with(MAX_ITERATIONS, iterations);
    }

    public Als tolerance(double tolerance) {
        return with(TOLERANCE, tolerance);
    }

    @Override
    AlsModel train(Ratings ratings, Context context) {
        List<String> notes = new ArrayList<>();
        Feedback feedback = Feedback.of(ratings, kind(ratings.hasValues()), notes, context);
        Side items = Side.of(feedback.byUser.transpose(context));
        return new AlsFit(options(), feedback, Side.of(feedback.byUser), items, context).run(notes);
    }

    /**
     * Is for the Spark module. All the rows of a user must be in one shard.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public ShardedAls fitParts(Shards<Ratings> ratings, Context context) {
        List<String> notes = new ArrayList<>();
        Scale.Kind kind = kind(
                ratings.collect((shard, local) -> shard.hasValues(), context).contains(true));
        try (SharedFeedback shared = new SharedFeedback(ratings, kind, notes, context)) {
            AlsModel common = new AlsFit(options(), shared.common, shared.users, shared.items, context).run(notes);
            return new ShardedAls(common, shared.users.toUsers(common.isImplicit() ? 0 : common.k(), context));
        }
    }

    private Scale.Kind kind(boolean hasValues) {
        boolean implicit = options().get(Feedback.IMPLICIT);
        if (implicit && options().get(LOG_COUNTS)) {
            throw new InvalidInputException("implicit and log-counts are two ways to fit counts: give one of them");
        }
        Scale.Kind kind = options().get(LOG_COUNTS)
                ? Scale.Kind.LOG_COUNTS
                : implicit || !hasValues ? Scale.Kind.IMPLICIT : Scale.Kind.RATINGS;
        if (options()
                .find(kind == Scale.Kind.IMPLICIT ? BIAS_PENALTY : CONFIDENCE)
                .isPresent()) {
            throw new InvalidInputException(
                    "confidence is only for implicit feedback, and bias-penalty only for other kinds");
        }
        return kind;
    }

    static boolean hasSettled(List<Double> objective, double tolerance) {
        int last = objective.size() - 1;
        return last > 0 && Math.abs(objective.get(last - 1) - objective.get(last)) < tolerance * objective.get(last);
    }

    @Override
    protected Als copy(Options options) {
        return new Als(options);
    }
}
