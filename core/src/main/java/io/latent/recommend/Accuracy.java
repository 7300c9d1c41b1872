package io.latent.recommend;

import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How well a recommender does on ratings that it has not seen. The errors are over every test rating. The measures of
 * lists are means over the users who have a relevant test item, whether or not the model knows them.
 *
 * @param precision the share of a list of n that is relevant
 * @param recall the share of a user's relevant items that are in the list
 * @param ndcg the sum of 1 / log2(1 + rank) over the hits, as a share of the best possible
 * @param coverage the share of the model's items that are in anybody's list
 */
public record Accuracy(double rmse, double mae, double precision, double recall, double ndcg, double coverage) {
    /** Judges lists of n. A test item is relevant if its value is at least the given one. */
    public static Accuracy of(Recommender model, Ratings test, int n, double relevantFrom, Context context) {
        double[] errors = model.predict(test, context);
        Map<String, Set<String>> relevant = new LinkedHashMap<>();
        for (int row = 0; row < test.size(); row++) {
            errors[row] -= test.value(row);
            if (test.value(row) >= relevantFrom) {
                relevant.computeIfAbsent(test.users().name(test.user(row)), user -> new HashSet<>())
                        .add(test.items().name(test.item(row)));
            }
        }
        if (relevant.isEmpty()) {
            throw InvalidInputException.of("no test rating is %s or more, so no list can be judged", relevantFrom);
        }
        Iterator<List<Recommendation>> lists = model.recommend(List.copyOf(relevant.keySet()), Top.of(n), context)
                .iterator();
        Set<String> shown = new HashSet<>();
        double[] sums = new double[3];
        for (Set<String> wanted : relevant.values()) {
            List<String> list = lists.next().stream().map(Recommendation::item).toList();
            shown.addAll(list);
            Doubles.addScaled(1.0 / relevant.size(), judge(list, wanted, n), sums);
        }
        return new Accuracy(
                Math.sqrt(Doubles.dot(errors, errors) / errors.length),
                Doubles.sumOfMagnitudes(errors) / errors.length,
                sums[0],
                sums[1],
                sums[2],
                (double) shown.size() / model.items().size());
    }

    /** Returns one list's precision, recall and NDCG. */
    private static double[] judge(List<String> list, Set<String> wanted, int n) {
        int[] hits = IntStream.range(0, list.size())
                .filter(rank -> wanted.contains(list.get(rank)))
                .toArray();
        double ideal = gain(IntStream.range(0, Math.min(n, wanted.size())));
        return new double[] {
            (double) hits.length / n, (double) hits.length / wanted.size(), gain(Arrays.stream(hits)) / ideal
        };
    }

    private static double gain(IntStream ranks) {
        return ranks.mapToDouble(rank -> 1 / Math.log(rank + 2.0)).sum();
    }

    /** Returns the mean of each measure over some folds. */
    public static Accuracy mean(List<Accuracy> folds) {
        ToDoubleFunction<ToDoubleFunction<Accuracy>> mean =
                measure -> folds.stream().mapToDouble(measure).average().orElseThrow();
        return new Accuracy(
                mean.applyAsDouble(Accuracy::rmse),
                mean.applyAsDouble(Accuracy::mae),
                mean.applyAsDouble(Accuracy::precision),
                mean.applyAsDouble(Accuracy::recall),
                mean.applyAsDouble(Accuracy::ndcg),
                mean.applyAsDouble(Accuracy::coverage));
    }
}
