package io.latent.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Ratings;
import io.latent.parallel.Context;
import io.latent.testing.Tastes;
import org.junit.jupiter.api.Test;

class CountingTest {
    private static final double DAY = 86_400;

    @Test
    void voteFormulasGiveTheirWorkedValues() {
        assertThat(Votes.hackerNews(34, 1, 30, 0.5)).isCloseTo(0.5 * 16 / 512, within(1e-12));
        assertThat(Votes.hackerNews(0, 3, 30, 1)).isCloseTo(-4.0 / 512, within(1e-12));
        assertThat(Votes.reddit(0, 100, 1_134_028_003 + 45_000)).isCloseTo(-1, within(1e-12));
        // Newcombe (1998), table 2: 81 of 263 gives 0.2553.
        assertThat(Votes.wilson(81, 182, Votes.Z_95)).isCloseTo(0.2553, within(5e-5));
        assertThat(Votes.wilson(0, 0, Votes.Z_95)).isZero();
        assertThat(Votes.smoothedMean(10, 2, 3, 2)).isEqualTo(4);
    }

    @Test
    void popularityDecaysAndMeansAreSmoothed() {
        Ratings ratings = Ratings.builder()
                .add("a", "old", 1, 0)
                .add("b", "old", 3, 0)
                .add("a", "new", 5, 2 * DAY)
                .build();
        assertThat(Popular.defaults().by(Popular.By.COUNT).fit(ratings).scores())
                .containsExactly(2, 1);
        assertThat(Popular.defaults()
                        .by(Popular.By.COUNT)
                        .halfLife(1)
                        .fit(ratings)
                        .scores())
                .containsExactly(0.5, 1);
        assertThat(Popular.defaults()
                        .by(Popular.By.MEAN)
                        .priorWeight(1)
                        .fit(ratings)
                        .scores())
                .containsExactly(new double[] {7.0 / 3, 4}, within(1e-6));
    }

    @Test
    void repeatsTakeTheLatestOrTheSum() {
        Ratings ratings = Ratings.builder()
                .add("a", "x", 1, 9)
                .add("a", "y", 7, 1)
                .add("a", "x", 2, 9)
                .add("a", "x", 4, 3)
                .build();
        assertThat(ratings.distinct(Ratings.Repeats.LATEST).size()).isEqualTo(2);
        assertThat(ratings.distinct(Ratings.Repeats.LATEST).value(0)).isEqualTo(2);
        assertThat(ratings.distinct(Ratings.Repeats.SUM).value(0)).isEqualTo(7);
    }

    @Test
    void rulesCountEachBasketOnce() {
        Ratings baskets = Tastes.parse("1 tea 1, 1 milk 1, 1 milk 3, 2 tea 1, 2 milk 1, 3 milk 1, 4 beer 1");
        assertThat(Associations.defaults().fit(baskets).rules())
                .containsExactly(
                        new AssociationsModel.Rule("tea", "milk", 2, 0.5, 1, 4.0 / 3),
                        new AssociationsModel.Rule("milk", "tea", 2, 0.5, 2.0 / 3, 4.0 / 3));
        assertThat(Associations.defaults().minSupport(0.51).fit(baskets).rules())
                .isEmpty();
    }

    @Test
    void accuracyFollowsItsDefinitions() {
        // Everybody is predicted 3, and c's list is y and z.
        Recommender model =
                Popular.defaults().by(Popular.By.COUNT).fit(Tastes.parse("a x 3, b x 3, c x 3, a y 3, b y 3, a z 3"));
        Accuracy accuracy = Accuracy.of(model, Tastes.parse("c z 5, c v 4, c w 4, c y 1"), 2, 4, Context.defaults());
        double second = Math.log(2) / Math.log(3);
        assertThat(new double[] {
                    accuracy.rmse(),
                    accuracy.mae(),
                    accuracy.precision(),
                    accuracy.recall(),
                    accuracy.ndcg(),
                    accuracy.coverage()
                })
                .containsExactly(
                        new double[] {Math.sqrt(2.5), 1.5, 0.5, 1.0 / 3, second / (1 + second), 2.0 / 3}, within(1e-9));
    }

    @Test
    void splitsLeakNothing() {
        Ratings ratings = Ratings.builder()
                .add("a", "x", 1, 1)
                .add("b", "x", 2, 2)
                .add("a", "x", 3, 3)
                .add("a", "y", 4, 4)
                .build();
        Holdout split = Holdout.byTime(ratings, false, 0.5);
        assertThat(split.training().value(0)).isEqualTo(1);
        assertThat(split.test().items().names()).containsExactly("y");
        assertThat(Holdout.folds(ratings, false, 3, 0).stream()
                        .map(fold -> fold.get().test().value(0)))
                .containsExactlyInAnyOrder(2.0, 3.0, 4.0);
    }
}
