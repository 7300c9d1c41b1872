package io.latent.recommend;

import io.latent.data.Ratings;
import io.latent.data.SparseMatrix;
import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.neural.Autoencoder;
import io.latent.parallel.Context;

/**
 * An autoencoder of each user's ratings (Sedhain et al., 2015), which touches only those that are known. It learns what
 * the user's and the item's biases leave unexplained, with some of its input hidden (Strub and Mary, 2015). An epoch
 * costs ratings x k.
 */
public final class AutoRec extends NetworkRecommenderEstimator<AutoRec> {
    public static final Algorithm<Ratings, NetworkRecommender> ALGORITHM = new Algorithm<>(
            "autorec",
            Ratings.class,
            OPTIONS,
            AutoRec::new,
            (options, state) -> NetworkRecommender.read(options, state, Autoencoder.ALGORITHM));

    private static final double MASK = 0.5;
    private static final double USUAL_DECAY = 0.05;

    private AutoRec(Options options) {
        super(options);
    }

    public static AutoRec defaults() {
        return new AutoRec(ALGORITHM.defaults());
    }

    /** Takes the number of hidden units. */
    public static AutoRec of(int k) {
        return defaults().k(k);
    }

    /** Sets the number of hidden units. */
    public AutoRec k(int k) {
        return with(K, k);
    }

    @Override
    Model learn(SparseMatrix cells, Baseline baseline, Context context) {
        return configure(Autoencoder.of(options().get(K)).mask(MASK), USUAL_DECAY)
                .fitObserved(baseline.residuals(cells), context);
    }

    @Override
    protected AutoRec copy(Options options) {
        return new AutoRec(options);
    }
}
