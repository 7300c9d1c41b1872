package io.latent.report.models;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import io.latent.recommend.AlsModel;
import io.latent.recommend.AssociationsModel;
import io.latent.recommend.Recommender;
import io.latent.recommend.Top;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Pictures of a recommender: what it recommends most and, if it has factors, how the items lie. */
final class RecommenderPictures {
    private static final int USERS = 500;
    private static final int LIST_LENGTH = 10;
    private static final int BARS = 15;

    private RecommenderPictures() {}

    static List<Block> of(Recommender model, Context context) {
        List<String> users = Arrays.stream(Sampling.evenly(model.users().size(), USERS))
                .mapToObj(model.users()::name)
                .toList();
        Map<String, Double> shares = new TreeMap<>();
        model.recommend(users, Top.of(LIST_LENGTH), context)
                .forEach(list -> list.forEach(one -> shares.merge(one.item(), 100.0 / users.size(), Double::sum)));
        List<String> commonest = shares.keySet().stream()
                .sorted(Comparator.comparingDouble(item -> -shares.getOrDefault(item, 0.0)))
                .limit(BARS)
                .toList();
        List<Block> blocks = new ArrayList<>();
        if (model instanceof AssociationsModel associations) {
            blocks.addAll(StrongRules.table(StrongRules.of(associations), item -> item));
        }
        if (!commonest.isEmpty()) {
            String caption = "The items recommended most, in per cent of " + Words.count(users.size(), "top ten")
                    + ", which hold " + Words.count(shares.size(), "item") + " in all";
            blocks.add(Chart.bars(
                    caption,
                    commonest,
                    commonest.stream()
                            .mapToDouble(item -> shares.getOrDefault(item, 0.0))
                            .toArray(),
                    false));
        }
        if (model instanceof AlsModel als && als.items().size() > 2) {
            // An item that few have chosen has short factors, which point nowhere in particular.
            Matrix factors = als.itemFactors();
            double[] shortness = IntStream.range(0, factors.rows())
                    .mapToDouble(item -> -Doubles.sumOfMagnitudes(factors.row(item)))
                    .toArray();
            int[] items = Doubles.order(shortness);
            blocks.add(NameMap.of(
                    "items that it knows best",
                    Arrays.stream(items).mapToObj(als.items()::name).toList(),
                    factors.select(items),
                    context));
        }
        return blocks;
    }
}
