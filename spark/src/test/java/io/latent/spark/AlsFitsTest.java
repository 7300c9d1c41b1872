package io.latent.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.catalogue.Models;
import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.parallel.Context;
import io.latent.recommend.Als;
import io.latent.recommend.AlsModel;
import io.latent.recommend.Recommendation;
import io.latent.recommend.Recommender;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ALS on the cluster matches ALS in memory, and serves its users from where they lie. */
@ExtendWith(Cluster.class)
class AlsFitsTest {
    private static final String SCHEMA = "user int, item string, rating double";
    private static final List<Row> ROWS = rows();

    /** Users of four tastes mostly choose, and like, the items of their own. Each one's rows come together. */
    private static List<Row> rows() {
        SplittableRandom random = new SplittableRandom(1);
        List<Row> rows = new ArrayList<>();
        for (int entry = 0; entry < 400 * 20; entry++) {
            int user = entry / 20;
            int item = random.nextInt(4) == 0 ? random.nextInt(120) : 4 * random.nextInt(30) + user % 4;
            rows.add(RowFactory.create(
                    user, "0" + item, (item % 4 == user % 4 ? 3.0 : 1.0) + item % 2 + random.nextInt(2)));
        }
        return rows;
    }

    /** Returns the rows with the users in a model's order, so that a fit in memory starts as that one did. */
    private static Ratings inOrderOf(Recommender model) {
        Ratings.Builder ratings = Ratings.builder();
        ROWS.stream()
                .sorted(Comparator.comparingInt(
                        row -> model.users().indexOf(row.get(0).toString())))
                .forEach(row -> ratings.add(row.get(0).toString(), row.getString(1), row.getDouble(2)));
        return ratings.build();
    }

    private static List<String> items(List<Recommendation> list) {
        return list.stream().map(Recommendation::item).toList();
    }

    private static List<String> items(Row list) {
        return list.<Row>getList(1).stream().map(entry -> entry.getString(0)).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itTakesTheSameSteps(boolean implicit) {
        Als als = (implicit ? Als.of(4).implicit(true) : Als.of(4)).maxIterations(4);
        AlsModel cluster = (AlsModel)
                LatentEstimator.of(als).fit(Cluster.frame(SCHEMA, ROWS, 3)).model();
        Ratings ratings = inOrderOf(cluster);
        AlsModel local = als.fit(ratings);
        assertThat(cluster.report().objective())
                .zipSatisfy(local.report().objective(), (a, b) -> assertThat(a).isCloseTo(b, withinPercentage(0.01)));
        assertThat(cluster.report().notes()).isEqualTo(local.report().notes()).isNotEmpty();
        assertThat(cluster.predict(ratings, Context.defaults()))
                .containsExactly(local.predict(ratings, Context.defaults()), within(1e-3));
        assertThat(items(cluster.recommend("17", 3))).isEqualTo(items(local.recommend("17", 3)));
        assertThat(cluster.state().entries().keySet())
                .isEqualTo(local.state().entries().keySet());
        assertThat(local.state().has("item-traits")).isEqualTo(!implicit);
    }

    @Test
    void sharedOutOrWholeItGivesTheSameAnswersAfterSaving(@TempDir Path folder) throws IOException {
        LatentModel fitted = LatentEstimator.of(Als.of(4).maxIterations(2)).fit(Cluster.frame(SCHEMA, ROWS, 3));
        fitted.save(folder.resolve("stage").toString());
        fitted.export(Cluster.spark(), folder.resolve("als.latent").toString());
        AlsModel model = Models.load(folder.resolve("als.latent"), AlsModel.class);
        Dataset<Row> pairs = Cluster.frame(
                "user long, item string",
                List.of(RowFactory.create(3L, "07"), RowFactory.create(999L, "07"), RowFactory.create(null, "07")),
                2);
        for (LatentModel stage :
                List.of(LatentModel.load(folder.resolve("stage").toString()), LatentModel.of(model))) {
            assertThat(Cluster.column(stage.transform(pairs), "prediction"))
                    .containsExactlyInAnyOrder(model.predict("3", "07"), model.predict("999", "07"), null);
            Dataset<Row> lists =
                    stage.recommendForAllUsers(Cluster.spark(), 5).union(stage.recommendForUsers(pairs, 5));
            assertThat(lists.collectAsList())
                    .hasSize(400 + 2)
                    .allSatisfy(row -> assertThat(items(row)).isEqualTo(items(model.recommend(row.getString(0), 5))));
        }
    }

    @Test
    void oneUserLeavesShardsEmptyAndTheLatestRatingStands() {
        List<Row> rows = List.of(RowFactory.create(1, "a", 5.0, 20), RowFactory.create(1, "a", 1.0, 10));
        LatentModel fitted = LatentEstimator.of(Als.of(2).maxIterations(1))
                .with("timeCol", "t")
                .fit(Cluster.frame(SCHEMA + ", t int", rows, 3));
        assertThat(((AlsModel) fitted.model()).predict("1", "a")).isEqualTo(5);
        assertThatThrownBy(() -> LatentEstimator.of("als")
                        .fit(Cluster.frame(SCHEMA, List.of(RowFactory.create(1, null, 5.0)), 1)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("a row has no item");
    }

    @Test
    void anotherRecommenderFitsOnASampleOfUsers() {
        LatentModel popular = LatentEstimator.of("popular").with("sample", 50).fit(Cluster.frame(SCHEMA, ROWS, 3));
        assertThat(((Recommender) popular.model()).users().size()).isEqualTo(50);
    }
}
