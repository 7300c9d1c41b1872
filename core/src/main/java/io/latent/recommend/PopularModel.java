package io.latent.recommend;

import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import java.util.function.IntToDoubleFunction;

/** What {@link Popular} counted. Similar items are those that share the most users, by cosine. */
public final class PopularModel extends Recommender {
    private final double[] cells;
    private final double[] scores;

    PopularModel(Options options, FitReport report, Feedback feedback, double[] cells, double[] scores) {
        super(options, report, feedback);
        this.cells = cells;
        this.scores = scores;
    }

    /** Returns the score of each of {@link #items}. */
    public double[] scores() {
        return scores.clone();
    }

    @Override
    IntToDoubleFunction predictor(History history) {
        return item -> item < 0 ? 0 : cells[item];
    }

    @Override
    void offer(History history, Picker picker) {
        for (int item = 0; item < scores.length; item++) {
            picker.offer(item, (float) scores[item]);
        }
    }

    @Override
    float[] likeness(int item) {
        return Together.cosines(feedback, item);
    }

    @Override
    protected void write(ModelState state) {
        feedback.write(state);
        state.put("standard-means", cells).put("scores", scores);
    }

    static PopularModel read(Options options, ModelState state) {
        Feedback feedback = Feedback.read(state);
        int items = feedback.items.size();
        return new PopularModel(
                options,
                state.report(),
                feedback,
                state.doubles("standard-means", items),
                state.doubles("scores", items));
    }
}
