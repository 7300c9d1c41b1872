package io.latent.recommend;

import io.latent.data.NumberColumn;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Options;
import io.latent.parallel.Context;

/** An estimator of recommenders, whose result is a prediction for each row that it was fitted on. */
public abstract class RecommenderEstimator<M extends Recommender, E extends RecommenderEstimator<M, E>>
        extends Estimator<Ratings, M, E> {
    RecommenderEstimator(Options options) {
        super(options);
    }

    abstract M train(Ratings ratings, Context context);

    @Override
    public final Fitted<M> fitted(Ratings ratings, Context context) {
        context.checkCancelled();
        M model = train(ratings, context);
        return new Fitted<>(model, () -> Table.of(NumberColumn.of("prediction", model.predict(ratings, context))));
    }
}
