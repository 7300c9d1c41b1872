package io.latent.recommend;

import io.latent.data.Ratings;
import io.latent.data.SparseMatrix;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rules "who takes A also takes B", from baskets (Agrawal, Imielinski and Swami, 1993). A basket is a user of the ratings,
 * whose values are ignored. For n baskets, a rule's support is n(A and B) / n, its confidence n(A and B) / n(A), and its
 * lift the confidence over n(B) / n.
 *
 * <p>Rules have one item on each side. They cost the sum of the baskets' squared sizes, and no table of all pairs.
 */
public final class Associations extends Estimator<Ratings, AssociationsModel, Associations> {
    static final Option<Double> MIN_SUPPORT = Option.share(
            "min-support", "Least share of the baskets with both items; auto is 5 baskets, or 1 in 100 if fewer");
    static final Option<Double> MIN_CONFIDENCE = Option.of(
                    "min-confidence", OptionType.REAL, "Least confidence of a rule")
            .where(share -> share >= 0 && share <= 1, "from 0 to 1")
            .byDefault(0.0);
    static final Option<Double> MIN_LIFT =
            Option.nonNegative("min-lift", "Least lift of a rule").byDefault(1.0);

    public static final Algorithm<Ratings, AssociationsModel> ALGORITHM = new Algorithm<>(
            "associations",
            Ratings.class,
            List.of(MIN_SUPPORT, MIN_CONFIDENCE, MIN_LIFT),
            Associations::new,
            AssociationsModel::read);

    private static final int USUAL_BASKETS = 5;
    private static final double USUAL_SHARE = 0.01;

    private Associations(Options options) {
        super(options);
    }

    public static Associations defaults() {
        return new Associations(ALGORITHM.defaults());
    }

    public Associations minSupport(double share) {
        return with(MIN_SUPPORT, share);
    }

    public Associations minConfidence(double share) {
        return with(MIN_CONFIDENCE, share);
    }

    public Associations minLift(double lift) {
        return with(MIN_LIFT, lift);
    }

    /** Its result is the table of rules, by falling lift. */
    @Override
    public Fitted<AssociationsModel> fitted(Ratings baskets, Context context) {
        Feedback feedback = Feedback.of(baskets.withoutValues(), Scale.Kind.IMPLICIT, new ArrayList<>(), context);
        int count = feedback.users.size();
        double support = options().find(MIN_SUPPORT).orElse(Math.min(USUAL_SHARE, (double) USUAL_BASKETS / count));
        SparseMatrix byItem = feedback.byItem();
        long[][] rules = new long[byItem.rows()][];
        Blocks.of(rules.length, 16).forEach(context, (from, to) -> {
            for (int item = from; item < to; item++) {
                boolean frequent = (double) Together.count(byItem, item) / count >= support;
                rules[item] = frequent ? rulesFrom(item, feedback, support) : new long[0];
            }
        });
        SparseMatrix.Builder shared = SparseMatrix.builder();
        for (int item = 0; item < rules.length; item++) {
            for (long rule : rules[item]) {
                shared.add(item, (int) (rule >>> 32), (int) rule);
            }
        }
        AssociationsModel model = new AssociationsModel(
                options(), FitReport.solved(List.of()), feedback, shared.build(rules.length, rules.length));
        return new Fitted<>(model, model::toTable);
    }

    /** Returns the rules that start at an item, each as the other item and the number of baskets with both. */
    private long[] rulesFrom(int item, Feedback feedback, double support) {
        int[] shared = Together.with(feedback, item);
        double baskets = feedback.users.size();
        double confidence = options().get(MIN_CONFIDENCE);
        double lift = options().get(MIN_LIFT);
        return IntStream.range(0, shared.length)
                .filter(other -> other != item
                        && shared[other] / baskets >= support
                        && (double) shared[other] / shared[item] >= confidence
                        && shared[other] * baskets >= lift * shared[item] * Together.count(feedback.byItem(), other))
                .mapToLong(other -> (long) other << 32 | shared[other])
                .toArray();
    }

    @Override
    protected Associations copy(Options options) {
        return new Associations(options);
    }
}
