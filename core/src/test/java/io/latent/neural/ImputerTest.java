package io.latent.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ImputerTest {
    private static final Context CONTEXT = Context.defaults();

    private static Matrix holed(double[][] rows, double share) {
        SplittableRandom random = new SplittableRandom(4);
        return Matrix.of(Datasets.map(rows, x -> random.nextDouble() < share ? Double.NaN : x));
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTOENCODER", "MIXTURE", "LOW_RANK"})
    void eachMethodFillsOnlyTheGapsAndReportsAboutItsTrueError(Imputer.Method method) {
        double[][] truth = Datasets.normal(800, 6, 5);
        double[][] signal = AutoencoderTest.rankTwo(800, 1);
        IntStream.range(0, 800).forEach(row -> Doubles.addScaled(1, signal[row], truth[row]));
        Matrix data = holed(truth, 0.1);
        Imputer.Result<Matrix> result = Imputer.defaults().method(method).fill(data, CONTEXT);
        ColumnSurvey survey = ColumnSurvey.of(data, CONTEXT);
        double squares = 0;
        for (int row = 0; row < 800; row++) {
            for (int column = 0; column < 6; column++) {
                double error = result.filled().get(row, column) - truth[row][column];
                assertThat(error != 0).isEqualTo(Double.isNaN(data.get(row, column)));
                squares += error * error / survey.variance(column);
            }
        }
        assertThat(Math.sqrt(squares / (double) result.cells()))
                .isLessThan(0.6)
                .isCloseTo(result.error(), withinPercentage(20));
        assertThat(result.errors().get(Imputer.Method.MEAN)).isCloseTo(1, within(0.1));
    }

    @Test
    void theMixtureGivesAGaussiansRegressionLine() {
        double[][] rows = Datasets.normal(3000, 2, 1);
        Arrays.stream(rows).forEach(row -> row[1] = 5 + 0.8 * row[0] + 0.6 * row[1]);
        MixtureFill fill = MixtureFill.fit(holed(rows, 0.2), new SplittableRandom(1), CONTEXT);
        Matrix filled = fill.fill(Matrix.of(new double[] {1, Double.NaN}, new double[] {Double.NaN, 4}));
        assertThat(filled.get(0, 1)).isCloseTo(5.8, within(0.06));
        assertThat(filled.get(1, 0)).isCloseTo(-0.8, within(0.06));
    }

    @Test
    void onACurveAutoPassesOverTheLowRankFit() {
        double[][] rows = Datasets.uniform(600, 3, 1);
        Arrays.stream(rows).forEach(row -> {
            row[1] = Math.cos(6 * row[0]);
            row[2] = Math.sin(6 * row[0]);
        });
        Imputer.Result<Matrix> result = Imputer.defaults().fill(holed(rows, 0.05), CONTEXT);
        assertThat(result.method()).isIn(Imputer.Method.AUTOENCODER, Imputer.Method.MIXTURE);
        assertThat(result.error()).isLessThan(0.7 * result.errors().get(Imputer.Method.LOW_RANK));
    }

    @Test
    void tinyTablesAreFilledOrRefusedByName() {
        double gap = Double.NaN;
        Matrix tiny = Matrix.of(new double[][] {{1, 7, 2}, {2, 7, gap}, {gap, gap, gap}, {3, gap, 6}});
        Imputer.Result<Matrix> result = Imputer.defaults().fill(tiny, CONTEXT);
        assertThat(result.filled().get(3, 1)).isEqualTo(7);
        assertThat(result.filled().get(1, 2)).isBetween(2.0, 6.0);
        assertThat(result.filled().get(2, 0)).isNaN();
        assertThatThrownBy(() -> Imputer.defaults().fill(Matrix.of(new double[][] {{1, gap}, {2, gap}}), CONTEXT))
                .hasMessageContaining("column 2 has no value");
    }
}
