package io.latent.recommend;

import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.SparseMatrix;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.neural.NetworkEstimator;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/**
 * Fits a network to each user's ratings. A twentieth of the ratings is kept from it, to learn how far it should be trusted
 * over the biases alone: on sparse data, hardly at all.
 */
public abstract class NetworkRecommenderEstimator<E extends NetworkRecommenderEstimator<E>>
        extends RecommenderEstimator<NetworkRecommender, E> {
    static final Option<Integer> K = Option.integer("k", 1, "Hidden units").byDefault(64);
    static final Option<Integer> EPOCHS =
            Option.integer("epochs", 1, "Passes over the users").byDefault(30);
    static final Option<Double> LEARNING_RATE =
            Option.positive("learning-rate", "Size of the largest steps; auto suits the network");
    static final Option<Double> WEIGHT_DECAY =
            Option.nonNegative("weight-decay", "Penalty on squared weights; auto suits the network");
    static final List<Option<?>> OPTIONS = List.of(K, EPOCHS, LEARNING_RATE, WEIGHT_DECAY);

    private static final double HELD_SHARE = 0.05;
    private static final double MOST_HELD = 20_000;
    private static final double MOST_TRUST = 2;

    NetworkRecommenderEstimator(Options options) {
        super(options);
    }

    public final E epochs(int epochs) {
        return with(EPOCHS, epochs);
    }

    public final E learningRate(double rate) {
        return with(LEARNING_RATE, rate);
    }

    public final E weightDecay(double decay) {
        return with(WEIGHT_DECAY, decay);
    }

    abstract Model learn(SparseMatrix cells, Baseline baseline, Context context);

    final <N extends NetworkEstimator<?, N>> N configure(N network, double usualDecay) {
        N configured = network.epochs(options().get(EPOCHS))
                .weightDecay(options().find(WEIGHT_DECAY).orElse(usualDecay))
                .seed(options().get(Options.SEED));
        return options().find(LEARNING_RATE).map(configured::learningRate).orElse(configured);
    }

    @Override
    final NetworkRecommender train(Ratings ratings, Context context) {
        if (!ratings.hasValues()) {
            throw InvalidInputException.of(
                    "%s needs a column of ratings. For clicks, use als",
                    options().algorithm());
        }
        List<String> notes = new ArrayList<>();
        Feedback feedback = Feedback.of(ratings, Scale.Kind.RATINGS, notes, context);
        SplittableRandom random = options().random();
        Choosers choosers = Choosers.sample(feedback.byUser, random, context);
        Optional<Habits> habits = Habits.find(choosers, random, context);
        SparseMatrix kept = thinned(feedback.byUser, random);
        Baseline trial = Baseline.fit(kept, kept.transpose(context), habits, context);
        Model network = learn(kept, trial, context);
        FitReport report = network.report();
        return new NetworkRecommender(
                options(),
                new FitReport(report.objectiveName(), report.objective(), report.stop(), notes),
                feedback,
                Baseline.fit(feedback.byUser, feedback.byItem(), habits, context),
                network,
                trust(network, trial, feedback, kept),
                InterestFit.besideRatings(feedback, choosers, random, context));
    }

    /** Returns the cells without a random few, which are never a user's first. */
    private static SparseMatrix thinned(SparseMatrix cells, SplittableRandom random) {
        double share = Math.min(HELD_SHARE, MOST_HELD / cells.entries());
        int[] starts = new int[cells.rows() + 1];
        int[] items = new int[cells.entries()];
        float[] values = new float[cells.entries()];
        int count = 0;
        for (int user = 0; user < cells.rows(); user++) {
            for (int entry = cells.start(user); entry < cells.start(user + 1); entry++) {
                if (entry == cells.start(user) || random.nextDouble() >= share) {
                    items[count] = cells.index(entry);
                    values[count++] = cells.value(entry);
                }
            }
            starts[user + 1] = count;
        }
        return SparseMatrix.ofRows(cells.columns(), starts, Arrays.copyOf(items, count), Arrays.copyOf(values, count));
    }

    /** Returns the least-squares weight of the network's corrections, on the ratings that it has not seen. */
    private static double trust(Model network, Baseline baseline, Feedback feedback, SparseMatrix kept) {
        // One imagined correction, of a deviation, that was half right.
        double products = 0.5;
        double squares = 1;
        for (int user = 0; user < kept.rows(); user++) {
            History whole = feedback.history(user);
            History shown = new History(kept, user, user);
            if (shown.size() == whole.size()) {
                continue;
            }
            IntToDoubleFunction corrections = NetworkRecommender.corrections(network, baseline, shown);
            History residuals = baseline.residuals(whole);
            for (int place = 0; place < whole.size(); place++) {
                double correction =
                        shown.find(whole.item(place)) < 0 ? corrections.applyAsDouble(whole.item(place)) : 0;
                products += correction * residuals.cell(place);
                squares += correction * correction;
            }
        }
        return Math.min(MOST_TRUST, Math.max(0, products / squares));
    }
}
