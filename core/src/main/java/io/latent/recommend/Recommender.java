package io.latent.recommend;

import io.latent.data.Ids;
import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.internal.Buckets;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * What every recommender can do. Immutable, and safe to use from any number of threads.
 *
 * <p>An unknown user is one with no history: predictions are the item's own baseline, and the list is of popular items.
 * An unknown item is predicted at the user's baseline, is ignored in a history, and is never recommended. With implicit
 * feedback a prediction is a score of interest, and 0 for an unknown item.
 */
public abstract class Recommender extends Model {
    final Feedback feedback;

    Recommender(Options options, FitReport report, Feedback feedback) {
        super(options, report);
        this.feedback = feedback;
    }

    /** Returns the predicted cell for any item's number, which is -1 for an unknown one. For one thread. */
    abstract IntToDoubleFunction predictor(History history);

    /** Offers at least every item that could make the user's list. */
    abstract void offer(History history, Picker picker);

    /** Returns how like an item each item is. */
    abstract float[] likeness(int item);

    public final Ids users() {
        return feedback.users;
    }

    public final Ids items() {
        return feedback.items;
    }

    /** Returns whether predictions are scores of interest, and not ratings. */
    public final boolean isImplicit() {
        return feedback.scale.isImplicit();
    }

    /** Returns what the fit did with a pair that came more than once. */
    public final Ratings.Repeats repeats() {
        return feedback.scale.kind() == Scale.Kind.RATINGS ? Ratings.Repeats.LATEST : Ratings.Repeats.SUM;
    }

    /** Returns the rating that a user would give an item, within the range of the fitted ones. */
    public final double predict(String user, String item) {
        return predict(feedback.history(users().indexOf(user)), item);
    }

    /** Predicts for a new user, from their value for each item, with no refit. */
    public final double predict(Map<String, ? extends Number> history, String item) {
        return predict(feedback.history(history), item);
    }

    private double predict(History history, String item) {
        return feedback.scale.decode(predictor(history).applyAsDouble(items().indexOf(item)));
    }

    /** Predicts for each row's user and item. */
    public final double[] predict(Ratings pairs, Context context) {
        int[] userNumbers =
                pairs.users().names().stream().mapToInt(users()::indexOf).toArray();
        int[] itemNumbers =
                pairs.items().names().stream().mapToInt(items()::indexOf).toArray();
        int[] users = new int[pairs.size()];
        int[] items = new int[pairs.size()];
        Arrays.setAll(users, row -> userNumbers[pairs.user(row)]);
        Arrays.setAll(items, row -> itemNumbers[pairs.item(row)]);
        double[] predictions = predictCells(users, items, context);
        Arrays.setAll(predictions, row -> feedback.scale.decode(predictions[row]));
        return predictions;
    }

    double[] predictCells(int[] users, int[] items, Context context) {
        return grouped(users, items, user -> predictor(feedback.history(user)), context);
    }

    /** Applies each row's key's function to its argument, in an order that lets rows share the making of a function. */
    static double[] grouped(int[] keys, int[] arguments, IntFunction<IntToDoubleFunction> functions, Context context) {
        int[] order = byKey(keys, context);
        double[] results = new double[keys.length];
        Blocks.of(keys.length, 1024).forEach(context, (from, to) -> {
            for (int at = from; at < to; ) {
                int key = keys[order[at]];
                IntToDoubleFunction function = functions.apply(key);
                for (; at < to && keys[order[at]] == key; at++) {
                    results[order[at]] = function.applyAsDouble(arguments[order[at]]);
                }
            }
        });
        return results;
    }

    /** Returns the rows in order of their keys, which are -1 or more. */
    private static int[] byKey(int[] keys, Context context) {
        int[] groups = Arrays.stream(keys).map(key -> key + 1).toArray();
        int[] order = new int[keys.length];
        Buckets.sort(groups, groups.length, Arrays.stream(groups).max().orElse(0) + 1, context, (from, to, next) -> {
            for (int row = from; row < to; row++) {
                order[next[groups[row]]++] = row;
            }
        });
        return order;
    }

    /** Returns the best items that a user has not seen, best first. */
    public final List<Recommendation> recommend(String user, int count) {
        return recommend(user, Top.of(count));
    }

    public final List<Recommendation> recommend(String user, Top top) {
        return recommend(feedback.history(users().indexOf(user)), top);
    }

    /** Recommends to a new user, from their value for each item, with no refit. */
    public final List<Recommendation> recommend(Map<String, ? extends Number> history, Top top) {
        return recommend(feedback.history(history), top);
    }

    /** Returns a list for each of some users. */
    public final List<List<Recommendation>> recommend(List<String> users, Top top, Context context) {
        List<List<Recommendation>> lists = new ArrayList<>(Collections.nCopies(users.size(), List.of()));
        Blocks.of(users.size(), 32).forEach(context, (from, to) -> {
            for (int user = from; user < to; user++) {
                lists.set(user, recommend(users.get(user), top));
            }
        });
        return lists;
    }

    private List<Recommendation> recommend(History history, Top top) {
        Picker picker = picker(top, item -> history.find(item) < 0);
        offer(history, picker);
        return picker.list(items(), top.titles);
    }

    /** Returns the items that are most like one, which must be known. */
    public final List<Recommendation> similar(String item, Top top) {
        int number = numberOf(item);
        float[] likeness = likeness(number);
        Picker picker = picker(top, other -> other != number && likeness[other] > 0);
        picker.offerAll(likeness);
        return picker.list(items(), top.titles);
    }

    final int numberOf(String item) {
        int number = items().indexOf(item);
        if (number < 0) {
            throw InvalidInputException.of("the model has no item '%s'", item);
        }
        return number;
    }

    private Picker picker(Top top, IntPredicate eligible) {
        return new Picker(Math.min(top.count, items().size()), eligible.and(item -> top.admits(items().name(item))));
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("users", feedback.population.users());
        figures.put("items", items().size());
        figures.put("pairs", feedback.population.pairs());
        figures.put(
                "feedback",
                feedback.scale.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        return figures;
    }
}
