package io.latent.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Ratings;
import io.latent.testing.Tastes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NeighborsTest {
    private static Neighbors textbook(Neighbors.By side) {
        return Neighbors.defaults()
                .by(side)
                .centre(Neighbors.Centre.MEAN)
                .shrinkage(0)
                .damping(0)
                .minOverlap(1);
    }

    @Test
    void aNeighborIsCentredOnItsOwnMean() {
        NeighborsModel model = textbook(Neighbors.By.ITEM).fit(Tastes.parse("u1 A 1, u1 B 2, u2 A 3, u2 B 5, u3 B 5"));
        assertThat(model.predict("u3", "A")).isCloseTo(3, within(1e-6));
        assertThat(model.explainRating("u3", "A"))
                .extracting(NeighborsModel.Reason::neighbor)
                .containsExactly("B");
    }

    @Test
    void zeroRatingsAndRepeatsAreSound() {
        Neighbors cosine = textbook(Neighbors.By.USER).similarity(Neighbors.Similarity.COSINE);
        NeighborsModel model = cosine.fit(Tastes.parse("p x 0, q x 4, q y 2, q x 5"));
        assertThat(model.similarity("p", "q")).isZero();
        assertThat(model.predict("p", "y")).isCloseTo(0, within(1e-6));
        assertThat(model.predict("q", "new")).isCloseTo(3.5, within(1e-6));
        assertThat(model.report().notes().get(0)).contains("1 repeat", "latest");
    }

    @Test
    void similaritiesAndSelectionsFollowTheirDefinitions() {
        // Deviations over x, y, z: a is (2, -2), b is (1, -2, 1), and c is (-1, 2, -1).
        Ratings ratings = Tastes.parse("a x 5, a y 1, b x 4, b y 1, b z 4, c x 2, c y 5, c z 2");
        Neighbors users = textbook(Neighbors.By.USER);
        double pearson = 6 / Math.sqrt(8 * 5);
        assertThat(users.shrinkage(6).fit(ratings).similarity("a", "b")).isCloseTo(pearson / 4, within(1e-6));
        assertThat(users.minOverlap(3).fit(ratings).similarity("a", "b")).isZero();
        assertThat(users.similarity(Neighbors.Similarity.COSINE).fit(ratings).similarity("a", "c"))
                .isCloseTo(-6 / Math.sqrt(8 * 6), within(1e-6));
        assertThat(users.damping(1).fit(ratings).predict("a", "z"))
                .isCloseTo(3 + pearson / (pearson + 1), within(1e-6));
        assertThat(users.damping(1)
                        .selection(Neighbors.Selection.ABSOLUTE)
                        .fit(ratings)
                        .predict("a", "z"))
                .isCloseTo(3 + 2 * pearson / (2 * pearson + 1), within(1e-6));
    }

    @Test
    void reasonsAddUpToTheScore() {
        for (Neighbors.By side : Neighbors.By.values()) {
            NeighborsModel model = Neighbors.defaults().by(side).fit(Tastes.stars(200, 60, 1, 0));
            Recommendation best = model.recommend("u5", 1).get(0);
            double reasons = model.explain("u5", best.item()).stream()
                    .mapToDouble(NeighborsModel.Reason::contribution)
                    .sum();
            double popularity = model.recommend("stranger", Top.of(1).allow(List.of(best.item())))
                    .get(0)
                    .score();
            assertThat(reasons).isPositive().isCloseTo(best.score() - popularity, within(1e-4));
        }
    }

    @Test
    void manyUsersNeedNoTableOfPairs() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        Ratings.Builder ratings = Ratings.builder();
        String[] items = IntStream.range(0, 10_000).mapToObj(String::valueOf).toArray(String[]::new);
        for (int user = 0; user < 150_000; user++) {
            String name = String.valueOf(user);
            random.ints(5, 0, items.length).forEach(item -> ratings.add(name, items[item], random.nextInt(1, 6)));
        }
        NeighborsModel model = Neighbors.defaults().by(Neighbors.By.USER).fit(ratings.build());
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        model.save(saved);
        assertThat(saved.size()).isLessThan(20_000_000);
        assertThat(model.predict("7", "7")).isBetween(2.5, 3.5);
        assertThat(model.recommend("7", 10)).hasSize(10);
    }
}
