package io.latent.recommend;

import io.latent.data.Ratings;
import io.latent.data.SparseMatrix;
import io.latent.energy.Rbm;
import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.stream.IntStream;

/**
 * A restricted Boltzmann machine with a softmax unit for each item that a user has rated (Salakhutdinov, Mnih and Hinton,
 * 2007). It predicts the expected rating. An epoch costs ratings x levels x k, and ratings with more than 21 distinct
 * values are rounded to so many even levels.
 */
public final class RatingsRbm extends NetworkRecommenderEstimator<RatingsRbm> {
    public static final Algorithm<Ratings, NetworkRecommender> ALGORITHM = new Algorithm<>(
            "rbm-ratings",
            Ratings.class,
            OPTIONS,
            RatingsRbm::new,
            (options, state) -> NetworkRecommender.read(options, state, Rbm.ALGORITHM));

    private static final int MOST_LEVELS = 21;
    private static final double USUAL_DECAY = 0.003;

    private RatingsRbm(Options options) {
        super(options);
    }

    public static RatingsRbm defaults() {
        return new RatingsRbm(ALGORITHM.defaults());
    }

    /** Takes the number of hidden units. */
    public static RatingsRbm of(int k) {
        return defaults().k(k);
    }

    /** Sets the number of hidden units. */
    public RatingsRbm k(int k) {
        return with(K, k);
    }

    @Override
    Model learn(SparseMatrix cells, Baseline baseline, Context context) {
        double[] distinct = IntStream.range(0, cells.entries())
                .mapToDouble(cells::value)
                .distinct()
                .sorted()
                .toArray();
        double step = (distinct[distinct.length - 1] - distinct[0]) / (MOST_LEVELS - 1);
        double[] levels = distinct.length <= MOST_LEVELS
                ? distinct
                : IntStream.range(0, MOST_LEVELS)
                        .mapToDouble(level -> distinct[0] + level * step)
                        .toArray();
        return configure(Rbm.of(options().get(K)), USUAL_DECAY).fitObserved(rounded(cells, levels), context);
    }

    /** Returns each cell as its nearest level. */
    static SparseMatrix rounded(SparseMatrix cells, double[] levels) {
        float[] rounded = new float[cells.entries()];
        for (int entry = 0; entry < rounded.length; entry++) {
            double nearest = levels[0];
            for (double level : levels) {
                nearest =
                        Math.abs(level - cells.value(entry)) < Math.abs(nearest - cells.value(entry)) ? level : nearest;
            }
            rounded[entry] = (float) nearest;
        }
        return cells.withValues(rounded);
    }

    @Override
    protected RatingsRbm copy(Options options) {
        return new RatingsRbm(options);
    }
}
