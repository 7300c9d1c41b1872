package io.latent.report.explore;

import static io.latent.report.explore.Tables.agreement;
import static io.latent.report.explore.Tables.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.io.TableReader;
import io.latent.parallel.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplorerTest {

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2})
    void thePenguinsGroupsFollowTheirSpecies(long seed) throws IOException {
        Table penguins =
                TableReader.defaults().read(Path.of(System.getProperty("latent.root"), "examples", "penguins.csv"));
        Exploration found = Explorer.defaults()
                .seed(seed)
                .explore(Table.of(penguins.columns().subList(1, 7)));
        int[] species = Categories.of(penguins.column("species")).codes();
        assertThat(found.hasGroups()).isTrue();
        assertThat(agreement(found, row -> species[row])).isGreaterThan(0.85);
    }

    @ParameterizedTest
    @CsvSource({
        "uniform,60,2",
        "uniform,400,1",
        "uniform,1500,2",
        "uniform,500,6",
        "normal,300,2",
        "normal,1200,4",
        "normal,200,25",
        "skewed,800,3",
        "stretched,900,3",
        "lopsided,900,2",
        "scores,600,5"
    })
    void oneCloudHasNoGroups(String shape, int rows, int columns) {
        SplittableRandom random = new SplittableRandom(rows);
        double[] shared = IntStream.range(0, rows)
                .mapToDouble(row -> random.nextGaussian())
                .toArray();
        Table table = table(rows, columns, (row, column) -> switch (shape) {
            case "uniform" -> random.nextDouble();
            case "normal" -> random.nextGaussian();
            case "stretched" -> 20 * shared[row] + random.nextGaussian();
            case "lopsided" -> random.nextExponential() + (column == 0 ? 0 : Math.abs(shared[row]));
            case "skewed" -> Math.exp(1.5 * random.nextGaussian());
            default -> random.nextInt(1, 6);
        });
        Exploration found = Explorer.defaults().explore(table);
        assertThat(found.hasGroups()).isFalse();
        assertThat(found.k()).isEqualTo(1);
        assertThat(found.headline()).contains("no distinct groups");
    }

    @Test
    void segmentsThatAreAskedForAreCalledSegments() {
        SplittableRandom random = new SplittableRandom(1);
        Exploration found = Explorer.defaults().k(4).explore(table(500, 2, (row, column) -> random.nextDouble()));
        assertThat(found.k()).isEqualTo(4);
        assertThat(found.hasGroups()).isFalse();
        assertThat(found.headline()).contains("4 segments");
    }

    @Test
    void categoriesMakeGroupsOnlyIfTheyGoTogether() {
        SplittableRandom random = new SplittableRandom(1);
        Column plan = new TextColumn(
                "plan",
                IntStream.range(0, 300).mapToObj(row -> "plan " + row % 2).toList());
        Column city = new TextColumn(
                "city", random.ints(300, 0, 3).mapToObj(code -> "city " + code).toList());
        Column device = new TextColumn(
                "device",
                IntStream.range(0, 300).mapToObj(row -> "device " + row % 2).toList());
        assertThat(Explorer.defaults().explore(Table.of(plan, city)).hasGroups())
                .isFalse();
        assertThat(Explorer.defaults().explore(Table.of(plan, city, device)).hasGroups())
                .isTrue();
    }

    @Test
    void aRingRoundABlobIsTwoGroups() {
        SplittableRandom random = new SplittableRandom(1);
        Table table = table(
                800,
                2,
                (row, column) -> row % 2 * 8 * Math.cos(row + column * Math.PI / 2) + 0.4 * random.nextGaussian());
        assertThat(agreement(Explorer.defaults().explore(table), row -> row % 2))
                .isGreaterThan(0.95);
    }

    @Test
    void giantRowsAreUnusualAndHideNoGroup() {
        SplittableRandom random = new SplittableRandom(1);
        Table table = table(
                400, 3, (row, column) -> (50 + row % 2 * 40 + 5 * random.nextGaussian()) * (row % 150 == 7 ? 1e4 : 1));
        Exploration found = Explorer.defaults().explore(table);
        assertThat(found.k()).isEqualTo(2);
        assertThat(agreement(found, row -> row % 2)).isGreaterThan(0.95);
        assertThat(Arrays.copyOfRange(
                        Doubles.order(found.labels().numbers("anomaly").toArray()), 397, 400))
                .containsExactlyInAnyOrder(7, 157, 307);
    }

    @Test
    void identifiersAndCodesDescribeButDoNotFormGroups() {
        SplittableRandom random = new SplittableRandom(1);
        Table measures = table(300, 2, (row, column) -> row % 2 * 9 + random.nextGaussian());
        Table table = measures.append(Table.of(
                NumberColumn.of("CustomerID", random.ints(300, 0, 1_000_000).toArray()),
                NumberColumn.of("Region", random.ints(300, 1, 4).toArray()),
                NumberColumn.of(
                        "Channel",
                        IntStream.range(0, 300).map(row -> 1 + row % 2).toArray())));
        Exploration found = Explorer.defaults().explore(table);
        assertThat(found.model().preparation().columns()).containsExactly("x0", "x1");
        assertThat(found.k()).isEqualTo(2);
        assertThat(found.findings()).anyMatch(finding -> finding.contains("closely follow Channel"));
    }

    @Test
    void aRowIsJudgedOnlyOnTheCellsThatItHas() {
        SplittableRandom random = new SplittableRandom(1);
        // The columns rise together. Row 5 breaks that with ordinary values, and row 6 only has gaps.
        Table table = table(
                300,
                4,
                (row, column) -> row == 6 && column > 0
                        ? Double.NaN
                        : (row == 5 && column == 3 ? 290 : row) + 3 * random.nextGaussian());
        Exploration found = Explorer.defaults().explore(table);
        double[] scores = found.labels().numbers("anomaly").toArray();
        assertThat(Doubles.argMax(scores)).isEqualTo(5);
        assertThat(scores[6]).isLessThan(3);
        assertThat(found.findings()).anyMatch(finding -> finding.contains("row 6: x3 is 2"));
    }

    @Test
    void theSameSeedGivesTheSameLabelsOnAnyThreads() {
        SplittableRandom random = new SplittableRandom(1);
        Table table = table(400, 5, (row, column) -> (row % 5 == column ? 8 : 0) + random.nextGaussian());
        double[][] alone = Explorer.defaults()
                .explore(table, Context.defaults().threads(1))
                .labels()
                .toMatrix()
                .toArray();
        assertThat(Explorer.defaults()
                        .explore(table, Context.defaults().threads(4))
                        .labels()
                        .toMatrix()
                        .toArray())
                .isDeepEqualTo(alone);
    }
}
