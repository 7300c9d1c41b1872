package io.latent.recommend;

import io.latent.data.Ids;
import io.latent.data.SparseMatrix;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Neighbors} keeps: the ratings and their baselines. Lists are ordered by what the neighbours chose and
 * liked, plus a learnt share of popularity. Similar items are those that share the most users, by cosine.
 */
public final class NeighborsModel extends Recommender {
    /**
     * One neighbour's part in a score or a prediction.
     *
     * @param neighbor a user or, by item, an item of the user's own
     */
    public record Reason(String neighbor, double contribution) {}

    private final Baseline baseline;
    private final float popularityWeight;
    private final boolean byUser;
    private final Lazy<Company> company;
    private final Lazy<Correlations> correlations = Lazy.of(this::correlate);

    NeighborsModel(Options options, FitReport report, Feedback feedback, Baseline baseline, float popularityWeight) {
        super(options, report, feedback);
        this.baseline = baseline;
        this.popularityWeight = popularityWeight;
        byUser = options.get(Neighbors.BY) == Neighbors.By.USER;
        company = Lazy.of(() -> new Company(feedback, options));
    }

    private Correlations correlate() {
        SparseMatrix deviations = baseline.residuals(feedback.byUser);
        return byUser
                ? new Correlations(options(), deviations, deviations.transpose(), kinship())
                : new Correlations(options(), deviations.transpose(), deviations, kinship());
    }

    private @Nullable Kinship kinship() {
        Expectations expectations = baseline.expectations();
        if (expectations == null) {
            return null;
        }
        Habits habits = expectations.habits();
        return new Kinship(
                habits,
                byUser
                        ? habits.ofUsers(feedback.byUser, Context.defaults().threads(1))
                        : habits.ofItems(feedback.byItem()));
    }

    /** Returns whether the neighbours are users, and not items. */
    public boolean isByUser() {
        return byUser;
    }

    /** Returns the similarity that predictions use, of two items or, by user, two users. It is 0 for an unknown one. */
    public double similarity(String one, String other) {
        int first = neighbors().indexOf(one);
        int second = neighbors().indexOf(other);
        return first < 0 || second < 0 ? 0 : similarities(first).applyAsDouble(second);
    }

    /** Returns the neighbours that put an item in a user's list, largest part first. Popularity adds the rest. */
    public List<Reason> explain(String user, String item) {
        return explain(feedback.history(users().indexOf(user)), item);
    }

    /** Does the same for a new user. */
    public List<Reason> explain(Map<String, ? extends Number> history, String item) {
        return explain(feedback.history(history), item);
    }

    private List<Reason> explain(History history, String item) {
        float[] parts = company.get().parts(history, numberOf(item));
        return sorted(IntStream.range(0, parts.length)
                .filter(neighbor -> parts[neighbor] > 0)
                .mapToObj(neighbor -> new Reason(neighbors().name(neighbor), parts[neighbor])));
    }

    /** Returns how far each neighbour moves a predicted rating from its baseline, largest part first. */
    public List<Reason> explainRating(String user, String item) {
        if (isImplicit()) {
            return explain(user, item);
        }
        Correlations.Vote vote = votes(feedback.history(users().indexOf(user))).apply(numberOf(item));
        return sorted(IntStream.range(0, vote.neighbors().length)
                .mapToObj(rank -> new Reason(
                        neighbors().name(vote.neighbors()[rank]),
                        feedback.scale.unit() * vote.shares()[rank] * vote.deviations()[rank])));
    }

    private static List<Reason> sorted(Stream<Reason> reasons) {
        return reasons.sorted(Comparator.comparingDouble(reason -> -Math.abs(reason.contribution())))
                .toList();
    }

    private Ids neighbors() {
        return byUser ? users() : items();
    }

    private IntToDoubleFunction similarities(int row) {
        return correlations.get().of(correlations.get().row(row));
    }

    private IntFunction<Correlations.Vote> votes(History history) {
        Correlations table = correlations.get();
        History deviations = baseline.residuals(history);
        if (byUser) {
            IntToDoubleFunction similarities = table.of(deviations);
            return item -> table.vote(similarities, table.column(item));
        }
        return item -> table.vote(similarities(item), deviations);
    }

    @Override
    IntToDoubleFunction predictor(History history) {
        if (isImplicit()) {
            float[] scores = scores(history);
            return item -> item < 0 ? 0 : scores[item];
        }
        double bias = baseline.biasOf(history);
        IntFunction<Correlations.Vote> votes = votes(history);
        return item -> bias
                + baseline.items().of(item)
                + (item < 0 ? 0 : votes.apply(item).total());
    }

    @Override
    double[] predictCells(int[] users, int[] items, Context context) {
        return byUser || isImplicit()
                ? super.predictCells(users, items, context)
                : grouped(items, users, this::raters, context);
    }

    /** Returns one item's predicted cell for any user, from a single row of similarities. */
    private IntToDoubleFunction raters(int item) {
        Correlations table = correlations.get();
        IntToDoubleFunction similarities = item < 0 ? other -> 0 : similarities(item);
        return user -> user < 0
                ? baseline.biasOf(feedback.history(user)) + baseline.items().of(item)
                : baseline.users().of(user)
                        + baseline.items().of(item)
                        + table.vote(similarities, table.column(user)).total();
    }

    private float[] scores(History history) {
        float[] scores = company.get().scores(history);
        float[] shares = feedback.popularity();
        for (int item = 0; item < scores.length; item++) {
            scores[item] += popularityWeight * shares[item];
        }
        return scores;
    }

    @Override
    void offer(History history, Picker picker) {
        picker.offerAll(scores(history));
    }

    @Override
    float[] likeness(int item) {
        return Together.cosines(feedback, item);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = super.figures();
        figures.put("k", options().get(Neighbors.K));
        figures.put("popularity_weight", (double) popularityWeight);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        feedback.write(state);
        baseline.write(state);
        state.put("popularity-weight", (double) popularityWeight);
    }

    static NeighborsModel read(Options options, ModelState state) {
        Feedback feedback = Feedback.read(state);
        return new NeighborsModel(options, state.report(), feedback, Baseline.read(state, feedback), (float)
                state.number("popularity-weight"));
    }
}
