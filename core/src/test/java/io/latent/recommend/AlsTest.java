package io.latent.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.data.Ratings;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import io.latent.testing.Tastes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlsTest {
    private static final Context CONTEXT = Context.defaults();
    private static final Holdout SPLIT =
            Holdout.folds(Tastes.stars(600, 150, 1, 0), false, 5, 0).get(0).get();
    private static final AlsModel MODEL = Als.defaults().fit(SPLIT.training());

    private static Accuracy judge(Recommender model) {
        return Accuracy.of(model, SPLIT.test(), 10, Double.NEGATIVE_INFINITY, CONTEXT);
    }

    @Test
    void comesNearTheNoiseAndListsBetterThanPopularity() {
        // Rounding adds a variance of 1/12, so nothing can do better than 0.49.
        assertThat(judge(MODEL).rmse()).isLessThan(0.6);
        double popular = judge(Popular.defaults().by(Popular.By.COUNT).fit(SPLIT.training()))
                .recall();
        assertThat(judge(MODEL).recall()).isGreaterThan(1.3 * popular);
        assertThat(judge(Als.of(8).implicit(true).fit(SPLIT.training())).recall())
                .isGreaterThan(1.3 * popular);
    }

    @Test
    void networksAndNeighborsBeatTheBiasesAlone() {
        double biases = judge(Als.of(1).penalty(1e9).fit(SPLIT.training())).rmse();
        for (RecommenderEstimator<?, ?> estimator : List.<RecommenderEstimator<?, ?>>of(
                AutoRec.defaults(),
                RatingsRbm.defaults(),
                Neighbors.defaults().by(Neighbors.By.ITEM),
                Neighbors.defaults().by(Neighbors.By.USER))) {
            assertThat(judge(estimator.fit(SPLIT.training())).rmse())
                    .as(estimator.toString())
                    .isLessThan(0.95 * biases);
        }
    }

    /** Each user chooses nine tenths of their items from their own clan's, and rates those 2 higher than others. */
    private static Ratings clans() {
        SplittableRandom random = new SplittableRandom(3);
        Ratings.Builder ratings = Ratings.builder();
        for (int row = 0; row < 12_000; row++) {
            int user = row / 12;
            boolean own = random.nextInt(10) > 0;
            int item = 2 * random.nextInt(100) + (own ? user : user + 1) % 2;
            ratings.add("u" + user, "i" + item, (own ? 4 : 2) + random.nextGaussian());
        }
        return ratings.build();
    }

    @Test
    void whatANewUserChoseIsEvidenceEvenIfTheirRatingsSayNothing() throws IOException {
        AlsModel model = Als.defaults().fit(clans());
        Map<String, Double> evens = Map.of("i0", 3.8, "i2", 3.8, "i4", 3.8, "i6", 3.8, "i8", 3.8, "i10", 3.8);
        ToDoubleFunction<AlsModel> gap = fitted -> IntStream.range(10, 100)
                .mapToDouble(
                        pair -> fitted.predict(evens, "i" + 2 * pair) - fitted.predict(evens, "i" + (2 * pair + 1)))
                .average()
                .orElseThrow();
        // The true gap is 2, and 3.8 is the mean rating. A fixed penalty leaves the choices out.
        assertThat(gap.applyAsDouble(model)).isBetween(1.0, 2.4);
        assertThat(gap.applyAsDouble(Als.defaults().penalty(5).fit(clans()))).isLessThan(0.5);
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        model.save(saved);
        AlsModel loaded = Models.load(new ByteArrayInputStream(saved.toByteArray()), AlsModel.class);
        assertThat(loaded.predict(evens, "i51")).isEqualTo(model.predict(evens, "i51"));
    }

    @Test
    void similaritiesAreShrunkTowardsThoseOfTheAudiences() {
        Neighbors prior = Neighbors.defaults().by(Neighbors.By.ITEM).shrinkage(1e9);
        NeighborsModel model = prior.fit(clans());
        ToDoubleFunction<Integer> mean = parity -> IntStream.range(1, 100)
                .mapToDouble(pair -> model.similarity("i0", "i" + (2 * pair + parity)))
                .average()
                .orElseThrow();
        assertThat(mean.applyAsDouble(0)).isPositive();
        assertThat(mean.applyAsDouble(1)).isNegative();
        assertThat(prior.minOverlap(1000).fit(clans()).similarity("i0", "i2")).isZero();
    }

    @Test
    void findsNoStructureInNoise() {
        SplittableRandom random = new SplittableRandom(2);
        Ratings.Builder noise = Ratings.builder();
        for (int row = 0; row < 20_000; row++) {
            noise.add("u" + random.nextInt(2000), "i" + random.nextInt(500), random.nextGaussian());
        }
        Holdout split = Holdout.folds(noise.build(), false, 5, 0).get(0).get();
        double[] predictions = Als.defaults().fit(split.training()).predict(split.test(), CONTEXT);
        // A spread of 0.1 would add half a percent to the error.
        assertThat(Math.sqrt(Doubles.dot(predictions, predictions) / predictions.length))
                .isLessThan(0.1);
    }

    @Test
    void aHistoryFoldsInToWhatTheFitGaveItsUser() {
        Ratings training = SPLIT.training();
        Map<String, Double> history = new HashMap<>(Map.of("unheard of", 5.0));
        IntStream.range(0, training.size())
                .filter(row -> training.user(row) == 3)
                .forEach(row -> history.put(training.items().name(training.item(row)), training.value(row)));
        for (String item : training.items().names()) {
            assertThat(MODEL.predict(history, item))
                    .isCloseTo(MODEL.predict(training.users().name(3), item), within(0.1));
        }
    }

    @Test
    void implicitUsersSolveTheNormalEquationsOverAllItems() {
        Ratings clicks = SPLIT.training().withoutValues();
        AlsModel model = Als.of(5).confidence(4).penalty(3).fit(clicks);
        double[] user = model.userFactors().row(0);
        double[][] items = model.itemFactors().toArray();
        double[] gradient = Doubles.scaled(3, user);
        for (int item = 0; item < items.length; item++) {
            boolean clicked = model.feedback.history(0).find(item) >= 0;
            Doubles.addScaled(
                    (clicked ? 5 : 1) * (Doubles.dot(user, items[item]) - (clicked ? 1 : 0)), items[item], gradient);
        }
        assertThat(Doubles.largestMagnitude(user)).isGreaterThan(0.05);
        assertThat(gradient).containsExactly(new double[5], within(5e-3));
    }

    @Test
    void thePrunedSearchEqualsScoringEveryItem() {
        AlsModel model = Als.of(8).implicit(true).fit(Tastes.stars(500, 700, 1, 0));
        for (int user = 0; user < 20; user++) {
            String name = model.users().name(user);
            History seen = model.feedback.history(user);
            double[] best = IntStream.range(0, model.items().size())
                    .filter(item -> seen.find(item) < 0)
                    .mapToDouble(item -> -model.predict(name, model.items().name(item)))
                    .sorted()
                    .limit(10)
                    .toArray();
            assertThat(model.recommend(name, 10).stream()
                            .mapToDouble(item -> -item.score())
                            .toArray())
                    .containsExactly(best, within(1e-5));
        }
    }

    @Test
    void listsObeyTheirRequest() {
        List<String> all = MODEL.recommend("u1", Integer.MAX_VALUE).stream()
                .map(Recommendation::item)
                .toList();
        assertThat(all)
                .hasSize(MODEL.items().size()
                        - MODEL.feedback.history(MODEL.users().indexOf("u1")).size());
        Top top = Top.of(5)
                .allow(List.of(all.get(9), all.get(2), all.get(40), "none"))
                .deny(List.of(all.get(9)))
                .titles(Map.of(all.get(2), "Two"));
        assertThat(MODEL.recommend("u1", top)).extracting(Recommendation::title).containsExactly("Two", all.get(40));
    }

    @Test
    void strangersGetBaselinesAndPopularItems() {
        assertThat(MODEL.predict("stranger", "i3")).isEqualTo(MODEL.predict(Map.of(), "i3"));
        assertThat(MODEL.predict("stranger", "unheard of")).isBetween(2.8, 3.6);
        assertThat(MODEL.recommend("stranger", 3))
                .hasSize(3)
                .allMatch(item -> Integer.parseInt(item.item().substring(1)) < 50);
    }

    @Test
    void logCountsAddRepeatsAndPredictCounts() {
        Ratings.Builder plays = Ratings.builder().add("u1", "i1", 0.5).add("u1", "i1", -0.0);
        for (int cell = 0; cell < 400; cell++) {
            int user = cell / 20;
            int item = cell % 20;
            if (cell != 210) {
                plays.add("u" + user, "i" + item, Math.expm1(0.1 * user + 0.2 * item) - (cell == 21 ? 0.3 : 0));
            }
        }
        assertThat(Als.of(2).logCounts(true).fit(plays.build()).predict("u10", "i10"))
                .isCloseTo(Math.expm1(3), within(0.5));
        assertThatThrownBy(() -> Als.of(2).logCounts(true).fit(Tastes.parse("a x -1")))
                .hasMessageContaining("negative");
    }
}
