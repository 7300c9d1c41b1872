package io.latent.recommend;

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
import java.util.SplittableRandom;

/**
 * Neighbourhood filtering (Resnick et al., 1994; Sarwar et al., 2001). By item, a user's rating of an item is its baseline
 * plus {@code sum(s d) / (sum(|s|) + damping)} over the k most similar items that the user has rated, where s is the
 * similarity and d the rating's deviation from its own baseline. By user, it is the same over the item's raters.
 *
 * <p>A correlation is shrunk towards what who chose what would lead one to expect, which also guides the biases. With
 * {@link Centre#MEAN} it is shrunk towards 0, as in the papers.
 *
 * <p>No table of similarities is kept, so memory is linear in the ratings. One row of them is worked out when it is
 * needed, at the cost of the ratings that lie two steps away.
 */
public final class Neighbors extends RecommenderEstimator<NeighborsModel, Neighbors> {
    /** Whose neighbours are asked. */
    public enum By {
        ITEM,
        USER
    }

    /** How two rows of deviations are compared. */
    public enum Similarity {
        /** Their products, over the lengths of the parts that they share. */
        PEARSON,
        /** Their products, over their whole lengths. */
        COSINE
    }

    /** What a deviation is taken from. */
    public enum Centre {
        /** The sum of the user's and the item's regularised biases. */
        BASELINE,
        /** The plain mean of the item's ratings or, by user, of the user's. */
        MEAN
    }

    /** Which neighbours count. */
    public enum Selection {
        /** The k with the highest similarity above 0. */
        RAW,
        /** The k with the largest similarity of either sign. */
        ABSOLUTE,
        /** Everybody. */
        ALL
    }

    static final Option<Integer> K =
            Option.integer("k", 1, "Neighbours in a prediction").byDefault(40);
    static final Option<By> BY = Option.choice("by", By.ITEM, "Whose neighbours are asked");
    static final Option<Similarity> SIMILARITY =
            Option.choice("similarity", Similarity.PEARSON, "How deviations are compared");
    static final Option<Centre> CENTRE = Option.choice("centre", Centre.BASELINE, "What a deviation is taken from");
    static final Option<Selection> SELECTION =
            Option.choice("selection", Selection.RAW, "Take the k by raw or absolute similarity, or take all");
    static final Option<Integer> MIN_OVERLAP = Option.integer(
                    "min-overlap", 0, "Fewest ratings in common that make a neighbour")
            .byDefault(0);
    static final Option<Double> SHRINKAGE = Option.nonNegative(
                    "shrinkage", "A correlation from n ratings in common has the weight n / (n + this)")
            .byDefault(100.0);
    static final Option<Double> DAMPING = Option.nonNegative(
                    "damping", "Similarity of an imagined neighbour who says that the baseline is right")
            .byDefault(0.4);

    public static final Algorithm<Ratings, NeighborsModel> ALGORITHM = new Algorithm<>(
            "neighbors",
            Ratings.class,
            List.of(K, BY, SIMILARITY, CENTRE, SELECTION, MIN_OVERLAP, SHRINKAGE, DAMPING, Feedback.IMPLICIT),
            Neighbors::new,
            NeighborsModel::read);

    private Neighbors(Options options) {
        super(options);
    }

    public static Neighbors defaults() {
        return new Neighbors(ALGORITHM.defaults());
    }

    public static Neighbors of(int k) {
        return defaults().k(k);
    }

    /** Sets whose neighbours are asked. */
    public Neighbors by(By side) {
        return with(BY, side);
    }

    public Neighbors k(int neighbors) {
        return with(K, neighbors);
    }

    public Neighbors similarity(Similarity similarity) {
        return with(SIMILARITY, similarity);
    }

    public Neighbors centre(Centre centre) {
        return with(CENTRE, centre);
    }

    public Neighbors selection(Selection selection) {
        return with(SELECTION, selection);
    }

    public Neighbors minOverlap(int ratings) {
        return with(MIN_OVERLAP, ratings);
    }

    public Neighbors shrinkage(double ratings) {
        return with(SHRINKAGE, ratings);
    }

    public Neighbors damping(double damping) {
        return with(DAMPING, damping);
    }

    /** Takes the values as counts of use, so that neighbours are found only by what they have in common. */
    public Neighbors implicit(boolean implicit) {
        return with(Feedback.IMPLICIT, implicit);
    }

    @Override
    NeighborsModel train(Ratings ratings, Context context) {
        List<String> notes = new ArrayList<>();
        Feedback feedback =
                Feedback.of(ratings, Feedback.kindOf(ratings, options().get(Feedback.IMPLICIT)), notes, context);
        // The method itself has no randomness, so its traits and the judges of its blend do not depend on the seed.
        Baseline baseline = baseline(feedback, new SplittableRandom(0), context);
        SplittableRandom random = new SplittableRandom(0);
        List<History> judges = Arrays.stream(
                        Blend.judges(Side.of(feedback.byUser), feedback.users.size(), random, context))
                .mapToObj(feedback::history)
                .toList();
        Company company = new Company(feedback, options());
        float weight = Blend.choose(feedback, judges, history -> Appeal.of(company.scores(history)), random, context);
        return new NeighborsModel(options(), FitReport.solved(notes), feedback, baseline, weight);
    }

    private Baseline baseline(Feedback feedback, SplittableRandom random, Context context) {
        if (options().get(CENTRE) == Centre.MEAN) {
            return Baseline.ofMeans(feedback, options().get(BY) == By.USER);
        }
        Optional<Habits> habits = feedback.scale.isImplicit()
                ? Optional.empty()
                : Habits.find(Choosers.sample(feedback.byUser, random, context), random, context);
        return Baseline.fit(feedback.byUser, feedback.byItem(), habits, context);
    }

    @Override
    protected Neighbors copy(Options options) {
        return new Neighbors(options);
    }
}
