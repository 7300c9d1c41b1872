package io.latent.decompose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.model.Fitted;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PcaTest {
    /** scikit-learn 1.9.1: PCA(4).fit(X). */
    @Test
    void agreesWithScikitLearnOnColumnsOfVeryDifferentScale() {
        double[][] rows = Datasets.penguins().rows();
        PcaModel model = Pca.of(4).fit(Matrix.of(rows));
        double[] variances = {643292.5920325505, 51.5448141147, 16.0356407691, 2.3434932566};
        for (int i = 0; i < 4; i++) {
            assertThat(model.variances()[i]).isCloseTo(variances[i], withinPercentage(1e-3));
        }
        assertThat(model.components()[1])
                .containsExactly(new double[] {0.3084892678, -0.0904433417, 0.9467862092, -0.0158192151}, within(1e-5));
        assertThat(model.transform(rows[0]))
                .containsExactly(
                        new double[] {-452.023209376, -13.3366363526, 1.1479801872, -0.3534919092}, within(2e-4));
    }

    /** scikit-learn 1.9.1: PCA(0.95).fit(X). */
    @Test
    void keepsTheShareThatScikitLearnKeeps() {
        Matrix digits = Datasets.digits().matrix();
        for (Matrix data : List.of(digits, SparseMatrix.copyOf(digits))) {
            PcaModel model = Pca.defaults().fit(data);
            assertThat(model.k()).isEqualTo(29);
            assertThat(Doubles.sum(model.varianceShares())).isCloseTo(0.9547965245651595, within(1e-6));
            assertThat(model.variances()[28]).isCloseTo(5.8849912256, within(1e-4));
            assertThat(model.transform(data).row(0))
                    .startsWith(new double[] {-1.2594664501, -21.2748834807, 9.4630546176}, within(1e-3));
        }
    }

    @Test
    void allComponentsRebuildTheDataWhitenedOrNot() {
        Matrix data = Matrix.of(Datasets.map(Datasets.normal(300, 5, 1), cell -> 1e9 + cell));
        for (boolean whiten : new boolean[] {false, true}) {
            PcaModel model = Pca.of(5).whiten(whiten).fit(data);
            assertThat(model.inverseTransform(model.transform(data)).row(7)).containsExactly(data.row(7), within(1e-5));
            assertThat(Doubles.largestMagnitude(model.score(data))).isLessThan(1e-9);
        }
    }

    @Test
    void loadingsOfStandardisedColumnsAreCorrelations() {
        Matrix data = Preparation.defaults()
                .scale(Preparation.Scale.STANDARD)
                .prepare(Table.of(Datasets.penguins().matrix()), Context.defaults())
                .matrix();
        PcaModel model = Pca.of(2).fit(data);
        double[] column = Table.of(data).numbers("column3").toArray();
        double[] scores = Table.of(model.transform(data)).numbers("column1").toArray();
        assertThat(model.loadings()[0][2])
                .isCloseTo(Doubles.dot(Doubles.normalised(column), Doubles.normalised(scores)), within(2e-3));
    }

    @Test
    void whiteningGivesVarianceOneOrZeroWithANote() {
        double[] spreads =
                IntStream.range(0, 10).mapToDouble(i -> Math.pow(10, -i)).toArray();
        Matrix data = Matrix.of(rotated(1000, spreads));
        PcaModel model = Pca.of(10).whiten(true).fit(data);
        double[] variances = variances(model.transform(data));
        assertThat(Arrays.copyOf(variances, 5)).containsOnly(new double[] {1}, within(1e-3));
        for (double variance : variances) {
            assertThat(variance == 0 || Math.abs(variance - 1) < 1e-3)
                    .as("variance %s", variance)
                    .isTrue();
        }
        assertThat(variances[9]).isZero();
        assertThat(model.report().notes()).singleElement().asString().contains("rounding");
    }

    @Test
    void aConstantColumnIsScaledToZeros() {
        double[] constant = new double[1000];
        Arrays.fill(constant, 14.62);
        Matrix scaled = Preparation.defaults()
                .scale(Preparation.Scale.STANDARD)
                .prepare(Table.of(Matrix.column(constant)), Context.defaults())
                .matrix();
        assertThat(scaled.largestMagnitude(Context.defaults())).isZero();
    }

    @Test
    void fittedScoresEqualALaterTransformOfSparseRows() {
        Matrix data = SparseMatrix.copyOf(
                Matrix.of(Datasets.map(Datasets.uniform(100, 100, 1), cell -> cell < 0.01 ? 100 * cell : 0)));
        Fitted<PcaModel> fitted = Pca.of(5).fitted(data, Context.defaults());
        assertThat(fitted.result().toMatrix().toArray())
                .isDeepEqualTo(fitted.model().transform(data).toArray());
    }

    @Test
    void theCorrectedSampleMatchesTheExactSolver() {
        double[] spreads =
                IntStream.range(0, 200).mapToDouble(i -> 1 / (1.0 + i)).toArray();
        Matrix data = Datasets.floats(rotated(20_000, spreads));
        PcaModel sampled = Pca.of(6).fit(data);
        PcaModel exact = Pca.of(6).solver(Pca.Solver.EXACT).fit(data);
        assertThat(sampled.report().notes()).singleElement().asString().contains("sample");
        double[] actual = variances(sampled.transform(data));
        for (int i = 0; i < 6; i++) {
            assertThat(sampled.variances()[i]).isCloseTo(exact.variances()[i], withinPercentage(0.01));
            assertThat(actual[i]).isCloseTo(exact.variances()[i], withinPercentage(0.01));
            assertThat(Doubles.dot(sampled.components()[i], exact.components()[i]))
                    .isGreaterThan(0.9999);
        }
    }

    @Test
    void aDirectionThatOnlyOneRowHasIsNotMissed() {
        double[][] rows = rotated(
                20_000, IntStream.range(0, 200).mapToDouble(i -> 1 / (1.0 + i)).toArray());
        Arrays.stream(rows).forEach(row -> row[77] = 0);
        rows[12_345] = new double[200];
        rows[12_345][77] = 1000;
        for (int seed = 0; seed < 2; seed++) {
            assertThat(Pca.of(3).seed(seed).fit(Datasets.floats(rows)).components()[0][77])
                    .isCloseTo(1, within(1e-4));
        }
    }

    @Test
    void impossibleRequestsAreRefused() {
        Matrix data = Matrix.of(Datasets.normal(9, 3, 1));
        assertThatThrownBy(() -> Pca.of(4).fit(data)).hasMessage("k is 4, and the data has only 3 columns");
        assertThatThrownBy(() -> Pca.defaults().variance(95))
                .hasMessageContaining("variance must be above 0 and at most 1");
    }

    /** Returns normal rows with the given spreads along axes that are reflected off the columns. */
    private static double[][] rotated(int count, double[] spreads) {
        double[] mirror = Doubles.normalised(Datasets.uniform(1, spreads.length, 9)[0]);
        double[][] rows = Datasets.normal(count, spreads.length, 5);
        for (double[] row : rows) {
            Arrays.setAll(row, column -> row[column] * spreads[column]);
            Doubles.addScaled(-2 * Doubles.dot(row, mirror), mirror, row);
        }
        return rows;
    }

    private static double[] variances(Matrix scores) {
        return Table.of(scores).columns().stream()
                .map(column -> ((NumberColumn) column).toArray())
                .mapToDouble(
                        values -> (Doubles.dot(values, values) - Doubles.square(Doubles.sum(values)) / values.length)
                                / (values.length - 1))
                .toArray();
    }
}
