package io.latent.report.explore;

import static io.latent.report.explore.Tables.agreement;
import static io.latent.report.explore.Tables.html;
import static io.latent.report.explore.Tables.text;
import static io.latent.report.explore.Tables.whole;
import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Ratings;
import io.latent.data.Table;
import java.io.IOException;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ItemExplorationTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void itemsFallIntoTheGroupsOfThoseWhoTakeThem() throws IOException {
        Ratings.Builder ratings = Ratings.builder();
        for (int row = 0; row < 6_000; row++) {
            int user = row % 600;
            int item = 3 * random.nextInt(30) + (random.nextDouble() < 0.9 ? user % 3 : random.nextInt(3));
            ratings.add("u" + user, String.valueOf(item), item == 7 ? 5 : 3);
        }
        ItemExploration found = Explorer.defaults()
                .explore(Interactions.ofRatings(ratings.build()).titled(Map.of("7", "Seven")));
        Column items = found.table().column("item");
        assertThat(agreement(found, row -> Integer.parseInt(items.text(row)) % 3))
                .isGreaterThan(0.95);
        assertThat(found.findings()).anyMatch(finding -> finding.contains("The best rated are Seven (5)"));
        assertThat(html(found.page("ratings.csv"))).contains("What is in each group", "Seven");
    }

    @Test
    void onlyAPlantedPairStandsOutOfRandomBaskets() {
        Ratings.Builder baskets = Ratings.builder();
        for (int basket = 0; basket < 1_000; basket++) {
            String name = String.valueOf(basket);
            random.ints(4, 0, 60).forEach(item -> baskets.add(name, "item" + item));
            // Tonic is in 100 baskets, and gin in 50 of those.
            Stream.of("tonic", "gin")
                    .limit(basket < 50 ? 2 : basket < 100 ? 1 : 0)
                    .forEach(item -> baskets.add(name, item));
        }
        ItemExploration found = Explorer.defaults().explore(Interactions.ofBaskets(baskets.build()));
        assertThat(found.rules).hasSize(1);
        assertThat(found.findings())
                .contains(
                        "The strongest pair: of the baskets with gin, 100% also have tonic, which is 10 times the usual share.");
        assertThat(found.figures()).containsEntry("real_groups", false);
    }

    @Test
    void ratingsAreToldFromOtherTables() {
        Column user = whole("user_id", 600, row -> row / 6);
        Column item = whole("movie_id", 600, row -> row * 7 % 90);
        Column stars = whole("rating", 600, row -> 1 + row % 5);
        Column price = NumberColumn.of("price", random.doubles(600).toArray());
        assertThat(Interactions.in(Table.of(stars, item, user))
                        .orElseThrow()
                        .ratings()
                        .hasValues())
                .isTrue();
        assertThat(Interactions.in(Table.of(user, item, stars.named("plays")))
                        .orElseThrow()
                        .ratings()
                        .hasValues())
                .isFalse();
        assertThat(Interactions.in(Table.of(user.named("a"), item.named("b"), stars.named("c"))
                        .withoutNames()))
                .isPresent();
        assertThat(Interactions.in(Table.of(user, item, price))).isEmpty();
        assertThat(Interactions.in(Table.of(user, item, stars, price))).isEmpty();

        Column age = whole("a", 600, row -> random.nextInt(18, 90));
        Column income = whole("b", 600, row -> random.nextInt(10, 400));
        assertThat(Interactions.in(Table.of(age, income, stars.named("c")).withoutNames()))
                .isEmpty();
    }

    @Test
    void tagsAreBasketsOnlyIfThereIsNothingElse() {
        Column title = text("title", 100, row -> "film " + row);
        Column genres = text("genres", 100, row -> "g" + row % 7 + "|h" + row % 5);
        assertThat(Interactions.in(Table.of(title, genres))
                        .orElseThrow()
                        .ratings()
                        .items()
                        .size())
                .isEqualTo(12);
        assertThat(Interactions.in(Table.of(
                        title,
                        genres,
                        NumberColumn.of("gross", random.doubles(100).toArray()))))
                .isEmpty();
    }
}
