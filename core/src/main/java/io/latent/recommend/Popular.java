package io.latent.recommend;

import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The same list for everybody: items by their number of users, their smoothed mean rating, or the Wilson lower bound on
 * their share of good ratings. It takes one pass, and predicts each item's smoothed mean.
 *
 * <p>A smoothed mean is (sum of ratings + w x overall mean) / (ratings + w), for a prior weight w. For the bound
 * (Wilson, 1927), a good rating is one above the middle of the scale. Implicit feedback can be ordered only by count.
 */
public final class Popular extends RecommenderEstimator<PopularModel, Popular> {
    /** What items are ordered by. */
    public enum By {
        /** The number of users. */
        COUNT,
        /** {@link Votes#smoothedMean}, with the mean of all ratings as the prior. */
        MEAN,
        /** {@link Votes#wilson} at 95%, where a rating above the middle of the range is an up. */
        WILSON
    }

    static final Option<By> BY = Option.choice("by", By.COUNT, "What items are ordered by");
    static final Option<Double> HALF_LIFE =
            Option.positive("half-life", "Days in which a rating loses half its weight; auto is never");
    static final Option<Double> PRIOR_WEIGHT = Option.nonNegative(
                    "prior-weight", "Ratings at the overall mean that are added to each item's")
            .byDefault(5.0);

    public static final Algorithm<Ratings, PopularModel> ALGORITHM = new Algorithm<>(
            "popular",
            Ratings.class,
            List.of(BY, HALF_LIFE, PRIOR_WEIGHT, Feedback.IMPLICIT),
            Popular::new,
            PopularModel::read);

    private static final double DAY = 86_400;

    private Popular(Options options) {
        super(options);
    }

    public static Popular defaults() {
        return new Popular(ALGORITHM.defaults());
    }

    /** Sets what items are ordered by. */
    public Popular by(By order) {
        return with(BY, order);
    }

    /** Halves a rating's weight for each so many days that it is older than the newest. */
    public Popular halfLife(double days) {
        return with(HALF_LIFE, days);
    }

    public Popular priorWeight(double ratings) {
        return with(PRIOR_WEIGHT, ratings);
    }

    /** Takes the values as counts of use, and predicts each item's share of the users. */
    public Popular implicit(boolean implicit) {
        return with(Feedback.IMPLICIT, implicit);
    }

    @Override
    PopularModel train(Ratings ratings, Context context) {
        List<String> notes = new ArrayList<>();
        Scale.Kind kind = Feedback.kindOf(ratings, options().get(Feedback.IMPLICIT));
        if (kind == Scale.Kind.IMPLICIT && options().get(BY) != By.COUNT) {
            throw InvalidInputException.of(
                    "by %s needs ratings, and these are counts", options().text(BY));
        }
        Optional<Double> halfLife = options().find(HALF_LIFE);
        Feedback feedback = Feedback.of(ratings, kind, notes, context);
        Scale scale = feedback.scale;
        IntToDoubleFunction weights = halfLife.isEmpty() ? pair -> 1 : fading(ratings, kind, halfLife.get());
        float middle = scale.encode((scale.lowest() + scale.highest()) / 2);
        double[] counts = new double[feedback.items.size()];
        double[] sums = new double[counts.length];
        double[] ups = new double[counts.length];
        for (int pair = 0; pair < feedback.byUser.entries(); pair++) {
            int item = feedback.byUser.index(pair);
            float cell = feedback.byUser.value(pair);
            double weight = scale.isImplicit() && cell == 0 ? 0 : weights.applyAsDouble(pair);
            counts[item] += weight;
            sums[item] += weight * cell;
            ups[item] += cell > middle ? weight : 0;
        }
        double[] cells = new double[counts.length];
        Arrays.setAll(
                cells,
                item -> scale.isImplicit()
                        ? counts[item] / feedback.users.size()
                        : Votes.smoothedMean(
                                sums[item], counts[item], 0, options().get(PRIOR_WEIGHT)));
        double[] scores = new double[counts.length];
        Arrays.setAll(scores, item -> switch (options().get(BY)) {
            case COUNT -> counts[item];
            case MEAN -> scale.decode(cells[item]);
            case WILSON -> Votes.wilson(ups[item], counts[item] - ups[item], Votes.Z_95);
        });
        return new PopularModel(options(), FitReport.solved(notes), feedback, cells, scores);
    }

    /** Returns the weight of each distinct pair, in order of user and then of item. */
    private static IntToDoubleFunction fading(Ratings ratings, Scale.Kind kind, double halfLife) {
        if (!ratings.hasTimes()) {
            throw new InvalidInputException("half-life needs a column of times");
        }
        Ratings pairs = Feedback.distinct(ratings, kind, new ArrayList<>());
        double newest =
                IntStream.range(0, pairs.size()).mapToDouble(pairs::time).max().orElseThrow();
        double seconds = DAY * halfLife;
        return row -> Math.pow(2, (pairs.time(row) - newest) / seconds);
    }

    @Override
    protected Popular copy(Options options) {
        return new Popular(options);
    }
}
