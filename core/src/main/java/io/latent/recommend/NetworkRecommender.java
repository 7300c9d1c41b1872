package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.energy.RbmModel;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.neural.AutoencoderModel;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * What {@link AutoRec} or {@link RatingsRbm} learnt. A prediction is {@code baseline + trust (network - baseline)}. Lists
 * and similar items come about as in {@link AlsModel}, with this model's predictions.
 */
public final class NetworkRecommender extends Recommender {
    private final Baseline baseline;
    private final Model network;
    private final double trust;
    private final Interest interest;

    NetworkRecommender(
            Options options,
            FitReport report,
            Feedback feedback,
            Baseline baseline,
            Model network,
            double trust,
            Interest interest) {
        super(options, report, feedback);
        this.baseline = baseline;
        this.network = network;
        this.trust = trust;
        this.interest = interest;
    }

    /** Returns the weight of the network against the biases alone, as held-out ratings chose it. */
    public double trust() {
        return trust;
    }

    /** Returns how far a network would move each item from a user's baseline. */
    static IntToDoubleFunction corrections(Model network, Baseline baseline, History history) {
        if (network instanceof AutoencoderModel autoencoder) {
            float[] code =
                    autoencoder.encodeObserved(baseline.residuals(history).cells(), 0);
            return item -> autoencoder.decodeCell(code, item);
        }
        RbmModel machine = (RbmModel) network;
        double[] levels = machine.levels(0);
        SparseMatrix row = history.cells().select(new int[] {history.row()});
        float[] hidden = machine.hiddenOfObserved(RatingsRbm.rounded(row, levels), 0);
        double bias = baseline.biasOf(history);
        return item -> {
            float[] probabilities = machine.levelProbabilities(hidden, item);
            double expected = 0;
            for (int level = 0; level < levels.length; level++) {
                expected += probabilities[level] * levels[level];
            }
            return expected - bias - baseline.items().of(item);
        };
    }

    @Override
    IntToDoubleFunction predictor(History history) {
        double bias = baseline.biasOf(history);
        IntToDoubleFunction corrections = history.size() == 0 ? item -> 0 : corrections(network, baseline, history);
        return item -> bias + baseline.items().of(item) + (item < 0 ? 0 : trust * corrections.applyAsDouble(item));
    }

    @Override
    void offer(History history, Picker picker) {
        interest.offer(history, predictor(history), picker);
    }

    @Override
    float[] likeness(int item) {
        return interest.likeness(item);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = super.figures();
        figures.put("k", options().get(NetworkRecommenderEstimator.K));
        figures.put("trust", trust);
        figures.put("popularity_weight", (double) interest.popularityWeight());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        feedback.write(state);
        baseline.write(state);
        interest.write(state);
        state.put("network", network).put("trust", trust);
    }

    static NetworkRecommender read(Options options, ModelState state, Algorithm<?, ? extends MatrixModel> kind) {
        Feedback feedback = Feedback.read(state);
        MatrixModel network = kind.open(state.nested("network"));
        state.require(network.columns() == feedback.items.size(), "its network does not have a column for each item");
        return new NetworkRecommender(
                options,
                state.report(),
                feedback,
                Baseline.read(state, feedback),
                network,
                state.number("trust"),
                Interest.read(state, feedback));
    }
}
