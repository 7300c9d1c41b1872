package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Ratings;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.parallel.Context;
import io.latent.recommend.AssociationsModel;
import io.latent.recommend.Recommendation;
import io.latent.recommend.Recommender;
import io.latent.recommend.Top;
import io.latent.testing.Tastes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Ratings, for recommenders. */
final class RatingsSubject implements Subject<Ratings> {
    @Override
    public Ratings ordinary(Terms terms) {
        return ofSize(1, terms);
    }

    @Override
    public Map<String, Ratings> awkward(Terms terms) {
        return Map.of(
                "empty", Ratings.builder().build(),
                "one row", Tastes.parse("a x 3"),
                "all equal", Tastes.parse("a x 3, a y 3, b x 3, c y 3"),
                "all zero", Tastes.parse("a x 0, a y 0, b x 0"),
                "one user", Tastes.parse("a x 1, a y 5, a z 2"),
                "one item", Tastes.parse("a x 1, b x 5, c x 2"),
                "nothing shared", Tastes.parse("a x 1, b y 5, c z -2"),
                "repeats", Tastes.parse("p x 0, q x 4, q y 2, q x 5"),
                "huge", Tastes.parse("a x 1e140, a y 1, b x 2"),
                "no values",
                        Ratings.builder()
                                .add("a", "x")
                                .add("a", "y")
                                .add("b", "x")
                                .build());
    }

    @Override
    public Object contents(Ratings data) {
        return IntStream.range(0, data.size())
                .mapToObj(row -> List.of(user(data, row), item(data, row), data.value(row), data.time(row)))
                .toList();
    }

    private static String user(Ratings data, int row) {
        return data.users().name(data.user(row));
    }

    private static String item(Ratings data, int row) {
        return data.items().name(data.item(row));
    }

    @Override
    public Map<String, double[][]> outputs(Model model, Ratings data, Context context) {
        Recommender recommender = (Recommender) model;
        List<List<Recommendation>> lists =
                new ArrayList<>(recommender.recommend(data.users().names(), Top.of(5), context));
        lists.add(recommender.recommend(Map.of(item(data, 0), data.value(0)), Top.of(5)));
        lists.add(recommender.similar(item(data, 0), Top.of(5)));
        return Map.of(
                "predictions",
                new double[][] {recommender.predict(data, context)},
                "lists",
                lists.stream()
                        .map(list ->
                                list.stream().mapToDouble(Recommendation::score).toArray())
                        .toArray(double[][]::new));
    }

    @Override
    public void checkResult(Fitted<?> fitted, Ratings data, Terms terms) {
        if (fitted.model() instanceof AssociationsModel model) {
            assertThat(fitted.result().numbers("lift").get(3))
                    .isEqualTo(model.rules().get(3).lift());
        } else {
            assertThat(fitted.result().numbers("prediction").toArray())
                    .isEqualTo(((Recommender) fitted.model()).predict(data, Context.defaults()));
        }
    }

    @Override
    public void checkOneAtATime(Model model, Ratings data, Terms terms) {
        Recommender recommender = (Recommender) model;
        double[] batch = recommender.predict(data, Context.defaults());
        for (int row = 0; row < data.size(); row += 97) {
            assertThat(recommender.predict(user(data, row), item(data, row))).isEqualTo(batch[row]);
        }
        assertThat(recommender
                        .recommend(data.users().names(), Top.of(5), Context.defaults())
                        .get(7))
                .isEqualTo(recommender.recommend(data.users().name(7), 5));
    }

    @Override
    public void checkScales(Estimator<Ratings, ?, ?> estimator, Terms terms) {
        Ratings plain = ordinary(terms);
        double[] expected = ((Recommender) estimator.fit(plain)).predict(plain, Context.defaults());
        for (double[] scale : new double[][] {{1e-6, 0}, {1e6, 0}, {1, 1e9}}) {
            Recommender model = (Recommender) estimator.fit(Tastes.stars(300, 80, scale[0], scale[1]));
            double[] actual = Arrays.stream(model.predict(plain, Context.defaults()))
                    .map(value -> model.isImplicit() ? value : (value - scale[1]) / scale[0])
                    .toArray();
            assertThat(actual).containsExactly(expected, within(0.02));
        }
    }

    @Override
    public Ratings ofSize(int multiple, Terms terms) {
        return Tastes.stars(300 * multiple, 80, 1, 0);
    }
}
