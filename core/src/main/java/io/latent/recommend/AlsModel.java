package io.latent.recommend;

import io.latent.data.FloatMatrix;
import io.latent.data.Ids;
import io.latent.data.Matrix;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.recommend.internal.AlsUser;
import io.latent.recommend.internal.SparseRow;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Als} learnt. A list is ordered by the implicit score plus a learnt share of popularity and, for ratings,
 * times the liking of the predicted rating. Similar items are those whose implicit factors have the highest cosine.
 */
public final class AlsModel extends Recommender {
    private final Interest interest;
    private final @Nullable RatingFactors ratings;

    AlsModel(Options options, FitReport report, Feedback feedback, Interest interest, @Nullable RatingFactors ratings) {
        super(options, report, feedback);
        this.interest = interest;
        this.ratings = ratings;
    }

    public int k() {
        return ratings == null ? interest.k() : ratings.k();
    }

    /** Returns a row for each of {@link #items}. Factors of ratings explain standardised ones. */
    public Matrix itemFactors() {
        return Factors.export(ratings == null ? interest.items() : ratings.items(), k());
    }

    /** Returns a row for each of {@link #users}. */
    public Matrix userFactors() {
        if (ratings != null) {
            return Factors.export(ratings.users(), k());
        }
        FloatMatrix factors = FloatMatrix.zeros(users().size(), k());
        for (int user = 0; user < factors.rows(); user++) {
            System.arraycopy(
                    interest.foldIn(feedback.history(user)), 0, factors.block(user), factors.offset(user), k());
        }
        return factors;
    }

    /**
     * Returns the model with other users of the same fit in place of its own. It is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    public AlsModel withUsers(List<AlsUser> users) {
        Feedback theirs = feedback.withUsers(
                new Ids(users.stream().map(AlsUser::id).toList()),
                SparseRow.stack(users.stream().map(AlsUser::history).toList(), items().size()));
        return new AlsModel(options(), report(), theirs, interest, ratings == null ? null : ratings.withUsers(users));
    }

    @Override
    IntToDoubleFunction predictor(History history) {
        return ratings == null ? interest.predictor(history) : ratings.predictor(history);
    }

    @Override
    void offer(History history, Picker picker) {
        if (ratings == null) {
            interest.offer(history, picker);
        } else {
            interest.offer(history, ratings.predictor(history), picker);
        }
    }

    @Override
    float[] likeness(int item) {
        return interest.likeness(item);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = super.figures();
        figures.put("k", k());
        if (ratings == null) {
            figures.put("confidence", interest.confidence().alpha());
            figures.put("penalty", interest.confidence().penalty());
        } else {
            figures.put("user_bias_penalty", ratings.userBiases().penalty);
            figures.put("item_bias_penalty", ratings.itemBiases().penalty);
        }
        figures.put("popularity_weight", (double) interest.popularityWeight());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        feedback.write(state);
        interest.write(state);
        if (ratings != null) {
            ratings.write(state);
        }
    }

    static AlsModel read(Options options, ModelState state) {
        Feedback feedback = Feedback.read(state);
        RatingFactors ratings = feedback.scale.isImplicit() ? null : RatingFactors.read(state, feedback);
        return new AlsModel(options, state.report(), feedback, Interest.read(state, feedback), ratings);
    }
}
