package io.latent.prepare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.parallel.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreparationTest {
    private static final double GAP = Double.NaN;
    private static final Context CONTEXT = Context.defaults();
    private static final Table PEOPLE = Table.of(
            NumberColumn.of("CustomerID", 7, 3, 9, 4),
            TextColumn.of("joined", "2024-01-02", "", "2024-03-04", "2024-05-06"),
            TextColumn.of("town", "Leeds", "Bath", "", "Leeds"),
            NumberColumn.of("paid", 1.0, 2, 3, 10),
            NumberColumn.of("age", 20.0, GAP, 40, 50),
            NumberColumn.of("spare", GAP, GAP, GAP, GAP));

    @Test
    void usesMeasurementsAndSaysWhatItLeavesOut() {
        PreparationModel model = Preparation.defaults().fit(PEOPLE);
        assertThat(model.columns()).containsExactly("paid", "age");
        assertThat(model.report().notes())
                .containsExactly(
                        "Not used (identifier): CustomerID.",
                        "Not used (date): joined.",
                        "Not used (text): town.",
                        "Not used (empty): spare.",
                        "Filled 1 missing cell from the rest of the row, in age.");
    }

    @Test
    void raisesAColumnsFaultUnlessItIsIgnored() {
        Table table =
                PEOPLE.append(Table.of(new TextColumn("height", List.of("1", "2", "tall", "4"), "line 4 is tall")));
        assertThatThrownBy(() -> Preparation.defaults().fit(table)).hasMessage("line 4 is tall");
        assertThat(Preparation.defaults().ignore("height").fit(table).columns()).containsExactly("paid", "age");
    }

    // For 1, 2, 3, 10: mean 4, deviation sqrt(12.5), median 2.5, quartiles 1.75 and 4.75.
    @ParameterizedTest
    @CsvSource({"NONE, 1, 10", "STANDARD, -0.848528, 1.697056", "ROBUST, -0.5, 2.5", "UNIT, 0, 1"})
    void scalesByTheDefinitionAndRestores(Preparation.Scale scale, double first, double last) {
        Prepared prepared = Preparation.defaults().columns("paid").scale(scale).prepare(PEOPLE, CONTEXT);
        assertThat(prepared.matrix().get(0, 0)).isCloseTo(first, within(1e-6));
        assertThat(prepared.matrix().get(3, 0)).isCloseTo(last, within(1e-6));
        assertThat(prepared.model()
                        .restore(prepared.matrix(), CONTEXT)
                        .numbers("paid")
                        .toArray())
                .containsExactly(new double[] {1, 2, 3, 10}, within(1e-5));
    }

    @Test
    void scalesAConstantToZero() {
        double[] same = new double[1000];
        Arrays.fill(same, 14.62);
        Prepared prepared = Preparation.defaults()
                .scale(Preparation.Scale.STANDARD)
                .prepare(Table.of(NumberColumn.of("x", same)), CONTEXT);
        assertThat(prepared.matrix().largestMagnitude(CONTEXT)).isZero();
    }

    @Test
    void followsThePolicyForGaps() {
        assertThat(Preparation.defaults()
                        .missing(Preparation.Missing.MEDIAN)
                        .prepare(PEOPLE, CONTEXT)
                        .matrix()
                        .get(1, 1))
                .isEqualTo(40);
        assertThat(Preparation.defaults()
                        .missing(Preparation.Missing.DROP)
                        .prepare(PEOPLE, CONTEXT)
                        .kept())
                .containsExactly(0, 2, 3);
        assertThatThrownBy(() -> Preparation.defaults()
                        .missing(Preparation.Missing.ERROR)
                        .fit(PEOPLE))
                .hasMessageContaining("row 2, column 'age'");
        assertThat(Preparation.defaults()
                        .columns("age")
                        .fitted(PEOPLE, CONTEXT)
                        .result()
                        .numbers("age")
                        .toArray())
                .containsExactly(20, GAP, 40, 50);
    }

    @Test
    void leavesGapsToAMethodThatTakesThemEvenAfterSaving(@TempDir Path folder) throws IOException {
        Preparation.defaults().prepare(PEOPLE, true, CONTEXT).model().save(folder.resolve("model"));
        Prepared again =
                Models.load(folder.resolve("model"), PreparationModel.class).prepare(PEOPLE, CONTEXT);
        assertThat(again.matrix().get(1, 1)).isNaN();
        assertThat(again.notes()).containsExactly("Left 1 missing cell out of the loss, in age.");
    }

    @Test
    void remembersCategoriesAndFindsColumnsByName(@TempDir Path folder) throws IOException {
        Preparation.defaults().columns("paid").categorical("town").fit(PEOPLE).save(folder.resolve("model"));
        PreparationModel model = Models.load(folder.resolve("model"), PreparationModel.class);
        assertThat(model.features()).containsExactly("paid", "town=Bath", "town=Leeds");
        Prepared prepared = model.prepare(
                Table.of(TextColumn.of("TOWN", "Leeds", "York"), TextColumn.of("paid", "05", "06")), CONTEXT);
        assertThat(prepared.matrix().toArray()).isDeepEqualTo(new double[][] {{5, 0, 1}, {6, 0, 0}});
        assertThat(prepared.notes().get(0)).contains("1 row", "never saw");
        assertThatThrownBy(() -> model.prepare(Table.of(NumberColumn.of("paid", 1.0)), CONTEXT))
                .hasMessageContaining("needs town");
    }

    @Test
    void matchesByPositionWhereThereAreNoNames() {
        PreparationModel model = Preparation.defaults().fit(PEOPLE);
        assertThat(model.prepare(Table.of(Matrix.of(new double[] {5, 6})), CONTEXT)
                        .matrix()
                        .row(0))
                .containsExactly(5, 6);
        assertThatThrownBy(() -> model.prepare(Table.of(Matrix.of(new double[] {5, 6, 7})), CONTEXT))
                .hasMessageContaining("the data has 3");
    }

    @Test
    void keepsTheEstimatesOfATinyRowTinyAndPositive() {
        SplittableRandom random = new SplittableRandom(2);
        double[][] rows = new double[200][10];
        for (int row = 0; row < rows.length; row++) {
            double size = row == 0 ? 1e7 : Math.pow(10, 8.5 + 4 * random.nextDouble());
            Arrays.setAll(rows[row], year -> size * Math.exp(0.1 * random.nextGaussian()));
        }
        Arrays.fill(rows[0], 0, 5, GAP);
        rows[1][2] = 0;
        for (double cell : Preparation.defaults()
                .prepare(Table.of(Matrix.of(rows)), CONTEXT)
                .matrix()
                .row(0)) {
            assertThat(cell).isBetween(5e6, 2e7);
        }
    }

    @Test
    void estimatesHeldOutCellsOfRowsThatDifferAMillionfold() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] truth = new double[200][12];
        double[][] held = new double[200][12];
        for (int row = 0; row < truth.length; row++) {
            double size = Math.pow(10, 6 + 6 * random.nextDouble());
            Arrays.setAll(truth[row], year -> size * Math.exp(0.05 * year + 0.03 * random.nextGaussian()));
            held[row] = truth[row].clone();
            held[row][row % 12] = GAP;
        }
        Matrix filled = Preparation.defaults()
                .prepare(Table.of(Matrix.of(held)), CONTEXT)
                .matrix();
        for (int row = 0; row < truth.length; row++) {
            assertThat(filled.get(row, row % 12) / truth[row][row % 12]).isBetween(0.7, 1.4);
            assertThat(filled.get(row, (row + 1) % 12)).isEqualTo(truth[row][(row + 1) % 12]);
        }
    }
}
