package io.latent.recommend;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Parts;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Alternating least squares on the known ratings, with penalties that are learnt as in variational Bayes (Lim and Teh,
 * 2007). A factor's fixed penalty is the noise over its prior variance. Its penalty for each rating is the doubt that
 * remains in the other side's factor, averaged over all ratings. So factors that the data cannot support fade away.
 */
final class RatingsFit {

    /** Iterations in which random factors find their directions, before they are judged. */
    private static final int GRACE = 3;

    private static final double FIRST_VARIANCE = 0.2;
    private static final double LEAST_NOISE = 1e-4;
    private static final double FADED = 1e-9;

    /** What is believed of the users or the items as a whole. Means over the ratings are weighted by a row's count. */
    private final class Beliefs {
        final Side side;
        final Biases biases = new Biases(0);
        double[] prior = new double[k];
        double[] squaresOverRatings = new double[k];
        double[] doubtOverRatings = new double[k];
        double[] doubtOverRows = new double[k];
        double biasDoubt;

        @Nullable
        Leanings leanings;

        Beliefs(Side side, double variance) {
            this.side = side;
            options.find(Als.BIAS_PENALTY).ifPresent(penalty -> biases.penalty = penalty);
            Arrays.fill(prior, variance);
            Arrays.fill(squaresOverRatings, variance);
        }

        void describe(Parts.Step<Shard, Tile> features) {
            side.describe(features, context);
            leanings = new Leanings(side.shards()
                    .sumRows((shard, local) -> Leanings.gram(Objects.requireNonNull(shard.features), local), context));
        }
    }

    private final Options options;
    private final Context context;
    private final int k;
    private final Optional<Double> fixedPenalty;
    private final Optional<Habits> habits;
    private final Beliefs users;
    private final Beliefs items;
    private final List<Double> errors = new ArrayList<>();
    private double noise = 0.7;

    RatingsFit(Side userSide, Side itemSide, Optional<Habits> habits, Options options, Context context) {
        this.options = options;
        this.context = context;
        k = options.get(Als.K);
        this.habits = habits;
        fixedPenalty = options.find(Als.PENALTY);
        double variance = FIRST_VARIANCE / k;
        users = new Beliefs(userSide, 1);
        items = new Beliefs(itemSide, variance);
        habits.ifPresent(found -> {
            users.describe((shard, local) -> found.ofUsers(shard.cells, local));
            items.describe((shard, local) -> found.ofItems(shard));
        });
        userSide.start(k, context);
        itemSide.start(Factors.random(itemSide.rows(), k, Math.sqrt(variance), options.random()), context);
    }

    FitReport run(List<String> notes) {
        int most = options.get(Als.MAX_ITERATIONS);
        boolean settled = false;
        while (errors.size() < most && !settled) {
            context.progress("Alternating", errors.size(), most);
            RatingSweep.Sums ofUsers = update(users, items, fixedPenalty.isEmpty());
            RatingSweep.Sums ofItems = update(items, users, fixedPenalty.isEmpty());
            double squaredError = ofItems.squaredError / (double) items.side.entries();
            errors.add(Math.sqrt(squaredError));
            learnNoise(squaredError);
            if (fixedPenalty.isEmpty()) {
                learnPriors(secondMoments(users, ofUsers), secondMoments(items, ofItems));
            }
            settled = errors.size() > GRACE + 2 && Als.hasSettled(errors, options.get(Als.TOLERANCE));
        }
        // Users come last, so that each has what folding in would give.
        update(users, items, false);
        FitReport.Stop stop = settled ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT;
        return new FitReport("relative error", errors, stop, notes);
    }

    /** Takes the values of the users that the model is to know. */
    RatingFactors result(Shard.Values known) {
        Shard.Values all = items.side.gather(context);
        Leanings leanings = users.leanings;
        RatingFactors.Priors priors = leanings == null
                ? null
                : new RatingFactors.Priors(
                        new Expectations(habits.orElseThrow(), leanings.biasSlopes), leanings.slopes);
        return new RatingFactors(
                users.biases.over(known.biases()),
                items.biases.over(all.biases()),
                known.factors(),
                all.factors(),
                penalties(users, items),
                priors);
    }

    private Penalties penalties(Beliefs own, Beliefs other) {
        Penalties penalties = new Penalties(new float[k], new float[k], new float[k]);
        boolean doubting = fixedPenalty.isEmpty() && errors.size() >= GRACE;
        for (int f = 0; f < k; f++) {
            penalties.fixed()[f] = fixedPenalty.orElse(noise / own.prior[f]).floatValue();
            penalties.perRating()[f] = doubting ? (float) other.doubtOverRatings[f] : 0;
            penalties.squares()[f] = (float) other.squaresOverRatings[f];
        }
        return penalties;
    }

    /** Improves every row of one side. */
    private RatingSweep.Sums update(Beliefs own, Beliefs other, boolean measures) {
        // A copy, as the sweep may be run again on a cluster after these have moved on.
        RatingSweep sweep =
                new RatingSweep(penalties(own, other), own.biases.over(new float[0]), own.leanings, measures);
        RatingSweep.Sums total = own.side.meet(other.side, sweep, RatingSweep.Sums::merge, context);
        double entries = (double) own.side.entries();
        own.squaresOverRatings = Doubles.scaled(1 / entries, total.squares);
        own.doubtOverRatings = Doubles.scaled(noise / entries, total.weightedDoubts);
        own.doubtOverRows = Doubles.scaled(noise / own.side.rows(), total.doubts);
        own.biasDoubt = own.biases.learn(
                total.biases, noise, options.find(Als.BIAS_PENALTY).isPresent());
        return total;
    }

    /** The noise is the error that is expected, which adds the doubt in every term to the error that is seen. */
    private void learnNoise(double squaredError) {
        double doubt = Doubles.dot(users.doubtOverRatings, items.squaresOverRatings)
                + Doubles.dot(users.squaresOverRatings, items.doubtOverRatings);
        noise = Math.min(1, Math.max(LEAST_NOISE, squaredError + users.biasDoubt + items.biasDoubt + doubt));
    }

    /**
     * Changes the basis, and no prediction, so that users' factors are uncorrelated with variance 1, and items' are
     * uncorrelated (Luttinen and Ilin, 2010). The items' variances are their prior.
     */
    private void learnPriors(double[][] userMoments, double[][] itemMoments) {
        Eigenpairs spread = Eigenpairs.of(userMoments);
        double[][] whiten = new double[k][];
        double[][] colour = new double[k][];
        for (int f = 0; f < k; f++) {
            double deviation = Math.sqrt(Math.max(FADED, spread.values()[f]));
            whiten[f] = Doubles.scaled(1 / deviation, spread.vectors()[f]);
            colour[f] = Doubles.scaled(deviation, spread.vectors()[f]);
        }
        Eigenpairs axes = Eigenpairs.of(Doubles.times(colour, transposed(Doubles.times(colour, itemMoments))));
        changeBasis(users, Doubles.times(axes.vectors(), whiten));
        double[][] itemBasis = Doubles.times(axes.vectors(), colour);
        changeBasis(items, itemBasis);
        // The users' statistics are made afresh before they are next read.
        carryStatistics(items, itemBasis);
        Arrays.setAll(items.prior, f -> Math.max(FADED, axes.values()[f]));
    }

    /** Returns the moments about the prior's means, which it fits first. */
    private double[][] secondMoments(Beliefs own, RatingSweep.Sums sums) {
        double[][] moments = sums.gram;
        if (own.leanings != null) {
            Leanings next = own.leanings.copy();
            next.learnBiases(sums.biasesByFeature, own.biases.centre);
            next.learnFactors(sums.factorsByFeature, moments);
            own.leanings = next;
        }
        for (int f = 0; f < k; f++) {
            moments[f] = Doubles.scaled(1.0 / own.side.rows(), moments[f]);
            moments[f][f] += own.doubtOverRows[f];
        }
        return moments;
    }

    private void changeBasis(Beliefs own, double[][] matrix) {
        own.side.transform(matrix, context);
        if (own.leanings != null) {
            own.leanings.changeBasis(matrix, context);
        }
    }

    private void carryStatistics(Beliefs own, double[][] matrix) {
        double[] doubts = new double[k];
        for (int f = 0; f < k; f++) {
            for (int old = 0; old < k; old++) {
                doubts[f] += Doubles.square(matrix[f][old]) * own.doubtOverRatings[old];
            }
        }
        own.doubtOverRatings = doubts;
        double[] squares = own.side.shards().sum((shard, local) -> weightedSquares(shard, matrix.length), context);
        own.squaresOverRatings = Doubles.scaled(1 / (double) own.side.entries(), squares);
    }

    private static double[] weightedSquares(Shard shard, int k) {
        double[] squares = new double[k];
        for (int row = 0; row < shard.cells.rows(); row++) {
            Factors.addSquares(
                    shard.factors().data(), shard.factors().start(row), Together.count(shard.cells, row), squares);
        }
        return squares;
    }

    private static double[][] transposed(double[][] square) {
        double[][] result = new double[square.length][square.length];
        for (int row = 0; row < square.length; row++) {
            for (int column = 0; column < square.length; column++) {
                result[column][row] = square[row][column];
            }
        }
        return result;
    }
}
