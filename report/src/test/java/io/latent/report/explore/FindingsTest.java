package io.latent.report.explore;

import static io.latent.report.explore.Tables.html;
import static io.latent.report.explore.Tables.table;
import static io.latent.report.explore.Tables.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.report.page.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FindingsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aLinkBetweenCategoriesIsGivenInShares() {
        // Of the 20 rows in the north, 18 are rich. Of the other 80, 8 are.
        Table table = Table.of(
                text("region", 100, row -> row < 20 ? "north" : "south"),
                text("income", 100, row -> row >= 2 && row < 28 ? "rich" : "poor"));
        Links.Link link = new Links(Survey.of(table, List.of(), List.of(), random), 100).amongCategories.get(0);
        assertThat(link.examples())
                .contains("of the rows with region = north, 90% have income = rich (10% of the rest do)");
        // Chi-squared is 100 (18 * 72 - 2 * 8)^2 / (20 * 80 * 26 * 74), of which chance gives 1.
        assertThat(link.strength())
                .isCloseTo(Math.sqrt((100.0 * 1280 * 1280 / (20 * 80 * 26 * 74) - 1) / 100), within(1e-12));
    }

    @Test
    void aMeasureThatDiffersByACategoryIsNamedWithItsMedians() {
        Table table = table(202, 1, (row, column) -> row + 0.5)
                .append(Table.of(text("room", 202, row -> row < 101 ? "shared" : "whole")));
        assertThat(Explorer.defaults().explore(table).findings())
                .contains(
                        "x0 differs by room: typically 152 in rows with room = whole, and 50.5 in those with room = shared.");
    }

    @Test
    void chanceIsNoFindingInAWideTable() {
        Exploration found = Explorer.defaults().explore(table(50, 120, (row, column) -> random.nextGaussian()));
        assertThat(found.headline()).endsWith("no distinct groups");
        assertThat(found.findings()).contains("No two columns move strongly together.");
    }

    @Test
    void aGroupOfSparseRowsIsKnownByItsOwnColumns() {
        SparseMatrix.Builder words = SparseMatrix.builder();
        for (int entry = 0; entry < 200 * 20; entry++) {
            words.add(entry % 200, entry % 2 * 200 + random.nextInt(200), 1);
        }
        Exploration found = Explorer.defaults().explore(Table.of(words.build(200, 400)));
        assertThat(found.k()).isEqualTo(2);
        assertThat(found.findings().get(0))
                .containsPattern("(19\\d|200) columns that other rows seldom use \\(0% of theirs");
    }

    @Test
    void datesAndGapsAreTold() {
        Table table = table(100, 2, (row, column) -> column == 1 && row % 4 == 0 ? Double.NaN : random.nextGaussian())
                .append(Table.of(text("day", 100, row -> (1950 + row) + "-03-01")));
        assertThat(Explorer.defaults().explore(table).findings())
                .contains("day runs from 1950-03-01 to 2049-03-01.", "Empty cells: x1 is empty in 25% of rows.");
    }

    @Test
    void thePageRepeatsHowTheFileWasReadAndHidesItsFolder() throws IOException {
        Exploration found = Explorer.defaults().explore(table(40, 2, (row, column) -> random.nextGaussian()));
        assertThat(html(found.page("private/data.csv", TableReader.OPTIONS.with("encoding", "windows-1252"))))
                .containsPattern("latent explore data.csv --encoding\\S+windows-1252")
                .doesNotContain("private/");
    }

    @Test
    void onlyPixelsArePictures() throws IOException {
        Table digits =
                TableReader.defaults().read(Path.of(System.getProperty("latent.root"), "examples", "digits.csv"));
        assertThat(Pictures.areIn(digits.columns().stream()
                        .filter(NumberColumn.class::isInstance)
                        .toList()))
                .isTrue();
        assertThat(Pictures.areIn(
                        table(200, 64, (row, column) -> random.nextGaussian()).columns()))
                .isFalse();
        assertThat(Pictures.areIn(table(200, 64, (row, column) -> Math.sin(row + column / 30.0))
                        .columns()))
                .isFalse();
    }
}
