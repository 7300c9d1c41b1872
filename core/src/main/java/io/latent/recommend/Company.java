package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.model.Options;
import java.util.Arrays;

/**
 * Scores items by the company that they keep, for the lists of {@link Neighbors}. Correlations of ratings cannot do that:
 * they say how an item would be rated, and not whether it would be chosen.
 *
 * <p>By user, an item's score is the mean liking of it among the users with the most alike sets of items, weighted by
 * cosine. By item, it is the sum over the history of the items' cosines with it, in which a user counts for less the more
 * items they have.
 */
final class Company {
    /** Most neighbours have not met a given item, so a list asks this many times as many as a prediction. */
    private static final int WIDER = 5;

    private final Feedback feedback;
    private final boolean byUser;
    private final int neighbors;
    private final SparseMatrix userLikings;
    private final SparseMatrix itemLikings;

    Company(Feedback feedback, Options options) {
        this.feedback = feedback;
        byUser = options.get(Neighbors.BY) == Neighbors.By.USER;
        long wanted = options.get(Neighbors.SELECTION) == Neighbors.Selection.ALL
                ? Integer.MAX_VALUE
                : options.get(Neighbors.K);
        neighbors = (int) Math.min(feedback.users.size(), WIDER * wanted);
        userLikings = likings(feedback.byUser);
        itemLikings = likings(feedback.byItem());
    }

    private SparseMatrix likings(SparseMatrix cells) {
        float[] likings = new float[cells.entries()];
        for (int entry = 0; entry < likings.length; entry++) {
            likings[entry] = feedback.scale.liking(cells.value(entry));
        }
        return cells.withValues(likings);
    }

    float[] scores(History history) {
        float[] weights = userWeights(history);
        float[] scores = new float[feedback.items.size()];
        for (int user = 0; user < weights.length; user++) {
            if (weights[user] > 0) {
                addRow(userLikings, user, weights[user], scores);
            }
        }
        for (int item = 0; !byUser && item < scores.length; item++) {
            scores[item] *= scores[item] > 0 ? itemWeight(item) : 0;
        }
        return scores;
    }

    /** Returns what each user or, by item, each item of the history adds to one item's score. */
    float[] parts(History history, int item) {
        History fans = new History(itemLikings, item, -1);
        float[] parts = new float[byUser ? feedback.users.size() : feedback.items.size()];
        float[] weights = byUser ? userWeights(history) : new float[0];
        float[] shared = new float[feedback.items.size()];
        for (int place = 0; place < fans.size(); place++) {
            int user = fans.item(place);
            if (byUser) {
                parts[user] = weights[user] * fans.cell(place);
            } else if (user != history.user()) {
                addRow(userLikings, user, fans.cell(place) * inverseRoot(userLikings, user), shared);
            }
        }
        for (int place = 0; !byUser && place < history.size(); place++) {
            parts[history.item(place)] = startWeight(history, place) * shared[history.item(place)] * itemWeight(item);
        }
        return parts;
    }

    private float[] userWeights(History history) {
        float[] weights = new float[feedback.users.size()];
        for (int place = 0; place < history.size(); place++) {
            addRow(itemLikings, history.item(place), startWeight(history, place), weights);
        }
        for (int user = 0; user < weights.length; user++) {
            if (weights[user] > 0) {
                weights[user] *= user == history.user() ? 0 : inverseRoot(userLikings, user);
            }
        }
        return byUser ? nearest(weights) : weights;
    }

    private float[] nearest(float[] cosines) {
        Picker picker = new Picker(neighbors, user -> cosines[user] > 0);
        picker.offerAll(cosines);
        int[] nearest = picker.items();
        double total = Arrays.stream(nearest).mapToDouble(user -> cosines[user]).sum();
        float[] weights = new float[cosines.length];
        for (int user : nearest) {
            weights[user] = (float) (cosines[user] / total);
        }
        return weights;
    }

    private float startWeight(History history, int place) {
        float liking = feedback.scale.liking(history.cell(place));
        return byUser ? liking : liking * itemWeight(history.item(place));
    }

    private float itemWeight(int item) {
        return inverseRoot(itemLikings, item);
    }

    private static float inverseRoot(SparseMatrix cells, int row) {
        return 1 / (float) Math.sqrt(Together.count(cells, row));
    }

    private static void addRow(SparseMatrix cells, int row, float weight, float[] sums) {
        for (int entry = cells.start(row), end = cells.start(row + 1); entry < end; entry++) {
            sums[cells.index(entry)] += weight * cells.value(entry);
        }
    }
}
