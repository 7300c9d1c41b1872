package io.latent.report.explore;

import static io.latent.report.explore.Tables.agreement;
import static io.latent.report.explore.Tables.table;
import static io.latent.report.explore.Tables.text;
import static io.latent.report.explore.Tables.whole;
import static org.assertj.core.api.Assertions.assertThat;

import io.latent.catalogue.Models;
import io.latent.data.Column;
import io.latent.data.Table;
import io.latent.prepare.PipelineModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupSearchTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void twoMoonsAreTwoGroups() {
        double[] angles = random.doubles(1000, 0, Math.PI).toArray();
        Table moons = table(1000, 2, (row, column) -> {
            double arc = column == 0 ? Math.cos(angles[row]) : Math.sin(angles[row]);
            return (row % 2 == 0 ? arc : (column == 0 ? 1 : 0.5) - arc) + 0.06 * random.nextGaussian();
        });
        assertThat(agreement(Explorer.defaults().explore(moons), row -> row % 2))
                .isGreaterThan(0.95);
    }

    @Test
    void groupsAreFoundAmongColumnsOfNoise() {
        Table table = table(600, 12, (row, column) -> (row % 3 == column + 1 ? 7 : 0) + random.nextGaussian());
        assertThat(agreement(Explorer.defaults().explore(table), row -> row % 3))
                .isGreaterThan(0.95);
    }

    @Test
    void answersOfYesAndNoFormGroups() {
        Table table = table(
                400,
                18,
                (row, column) -> random.nextDouble() < (column % 3 == row % 3 || column < 3 ? 0.92 : 0.06) ? 1 : 0);
        Exploration found = Explorer.defaults().explore(table);
        assertThat(agreement(found, row -> row % 3)).isGreaterThan(0.95);
        assertThat(found.findings().get(0)).containsPattern("\\d+% have x\\d+ = 1");
    }

    @Test
    void groupsInsideGroupsAreNumberedBySizeAndSaved() throws IOException {
        // Fourteen groups, more than the first look tries: seven far apart, each with two halves that touch.
        Table table = table(
                2100,
                2,
                (row, column) ->
                        (column == 0 ? 300 * (row % 7) + 5 * (row % 2) : 300 * (row % 7 % 3)) + random.nextGaussian());
        Exploration found = Explorer.defaults().explore(table);
        assertThat(agreement(found, row -> row % 14)).isGreaterThan(0.95);
        assertThat(found.grouping.division().within()).isNotEmpty();
        double[] clusters = found.labels().numbers("cluster").toArray();
        assertThat(IntStream.range(0, found.k())
                        .map(group -> (int) -Arrays.stream(clusters)
                                .filter(label -> label == group)
                                .count())
                        .toArray())
                .isSorted();

        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        found.model().save(saved);
        PipelineModel again = Models.load(new ByteArrayInputStream(saved.toByteArray()), PipelineModel.class);
        assertThat(again.apply(table).numbers("cluster").toArray()).isEqualTo(clusters);
    }

    @Test
    void aCategoryThatGoesWithNothingMakesNoGroups() {
        int[] plans = random.ints(600, 0, 4).toArray();
        Table table = Table.of(
                text("position", 600, row -> "p" + row % 3),
                text("plan", 600, row -> "plan " + plans[row]),
                text("device", 600, row -> "device " + (random.nextDouble() < 0.4 ? plans[row] : random.nextInt(4))));
        Exploration found = Explorer.defaults().explore(table);
        assertThat(found.hasGroups()).isFalse();
        assertThat(found.headline()).endsWith("but plan and device go together");
    }

    @Test
    void categoriesFormGroupsWhereOneMeasureHasNone() {
        List<Column> columns = new ArrayList<>(
                table(450, 1, (row, column) -> random.nextGaussian()).columns());
        for (int question = 0; question < 6; question++) {
            columns.add(text(
                    "q" + question, 450, row -> "answer " + (random.nextDouble() < 0.9 ? row % 3 : random.nextInt(3))));
        }
        assertThat(agreement(Explorer.defaults().explore(Table.of(columns)), row -> row % 3))
                .isGreaterThan(0.95);
    }

    @Test
    void rareFlagsAndPostcodesDoNotFormGroups() {
        List<Column> columns = new ArrayList<>(table(300, 1, (row, column) -> row % 2 * 9 + random.nextGaussian())
                .columns());
        columns.add(whole("zip", 300, row -> random.nextInt(10_000, 99_999)));
        IntStream.range(0, 8).forEach(flag -> columns.add(whole("flag" + flag, 300, row -> row % 50 == flag ? 1 : 0)));
        Exploration found = Explorer.defaults().explore(Table.of(columns));
        assertThat(found.model().preparation().columns()).containsExactly("x0");
        assertThat(found.k()).isEqualTo(2);
    }
}
