package io.latent.density;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.evaluate.Agreement;
import io.latent.testing.Datasets;
import io.latent.testing.Shapes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GaussianMixtureTest {
    /**
     * From scikit-learn 1.9's GaussianMixture(3, tol=1e-12, reg_covar=1e-3) on 400 waves: score, bic, aic, and score_samples of
     * the wave queries. Both reach the same parameters.
     */
    @ParameterizedTest
    @CsvSource({
        "FULL, -6.1022707, 5055.5690, 4939.8165, -6.190728, -8.385334, -3.999323",
        "DIAGONAL, -6.1132146, 5010.4010, 4930.5717, -6.194225, -8.381002, -3.771142",
        "SPHERICAL, -6.1148420, 4975.7541, 4919.8736, -6.158465, -8.364989, -3.771082",
        "TIED, -6.6226864, 5400.0040, 5332.1492, -6.086103, -9.449888, -5.339580"
    })
    void matchesScikitLearn(
            Covariance shape, double mean, double bic, double aic, double first, double second, double third) {
        GaussianMixtureModel model = GaussianMixture.of(3)
                .covariance(shape)
                .addedVariance(1e-3)
                .restarts(1)
                .tolerance(0)
                .fit(Matrix.of(Shapes.waves(400)));
        assertThat(model.logLikelihood()).isCloseTo(mean, within(1e-6));
        assertThat(model.bic()).isCloseTo(bic, within(1e-3));
        assertThat(model.aic()).isCloseTo(aic, within(1e-3));
        assertThat(model.score(Shapes.waveQueries()))
                .containsExactly(new double[] {first, second, third}, within(2e-5));
    }

    @ParameterizedTest
    @EnumSource(Covariance.class)
    void theObjectiveNeverFalls(Covariance shape) {
        for (int columns : new int[] {1, 3, 19}) {
            List<Double> objective = GaussianMixture.of(5)
                    .covariance(shape)
                    .restarts(1)
                    .tolerance(0)
                    .maxIterations(40)
                    .fit(Datasets.blobs(4, 300, columns, 1, columns).matrix())
                    .report()
                    .objective();
            assertThat(objective).hasSize(40);
            for (int i = 1; i < 40; i++) {
                assertThat(objective.get(i)).isGreaterThan(objective.get(i - 1) - 1e-6);
            }
            assertThat(objective.get(39)).isGreaterThan(objective.get(0));
        }
    }

    @ParameterizedTest
    @EnumSource(Covariance.class)
    void aWeightCountsAsCopies(Covariance shape) {
        Matrix data = Datasets.blobs(2, 150, 13, 9, 2).matrix();
        double[] weights = IntStream.range(0, 300).mapToDouble(row -> row % 3).toArray();
        int[] copies = IntStream.range(0, 300)
                .flatMap(row -> IntStream.range(0, row % 3).map(copy -> row))
                .toArray();
        GaussianMixture estimator = GaussianMixture.of(2).covariance(shape);
        GaussianMixtureModel weighted = estimator.fit(data, weights);
        GaussianMixtureModel copied = estimator.fit(data.select(copies));
        assertThat(weighted.score(data)).containsExactly(copied.score(data), within(1e-3));
        assertThat(weighted.bic()).isCloseTo(copied.bic(), within(1e-2));
    }

    @Test
    void drawsAreFittedBackToTheirParameters() {
        double[][][] covariances = {{{4, 1.5}, {1.5, 1}}, {{1, 0}, {0, 9}}};
        Gaussians gaussians = Gaussians.of(Covariance.FULL, new double[][] {{0, 0}, {20, 5}}, covariances);
        Matrix draws = GaussianMixtureModel.of(new double[] {9, 1}, gaussians, Matrix.of(new double[1][2]))
                .sample(20_000, 1);
        GaussianMixtureModel model = GaussianMixture.defaults().maxK(3).fit(draws);
        int large = Doubles.argMax(model.weights());
        assertThat(model.k()).isEqualTo(2);
        assertThat(model.weights()[large]).isCloseTo(0.9, within(0.01));
        assertThat(model.covariance(large)[0]).containsExactly(covariances[0][0], within(0.12));
        assertThat(model.means()[1 - large]).containsExactly(new double[] {20, 5}, within(0.2));
    }

    @Test
    void findsThePenguinSpecies() {
        Datasets.Blobs penguins = Datasets.penguins();
        GaussianMixtureModel model = GaussianMixture.defaults().fit(penguins.matrix());
        assertThat(Agreement.of(penguins.labels(), model.predict(penguins.matrix()))
                        .adjustedRandIndex())
                .isGreaterThan(0.9);
    }

    @Test
    void variancesDoNotCancel() {
        GaussianMixtureModel apart = GaussianMixture.of(2)
                .covariance(Covariance.SPHERICAL)
                .addedVariance(0.1)
                .fit(Matrix.of(new float[] {9999}, new float[] {0}));
        assertThat(new double[] {apart.covariance(0)[0][0], apart.covariance(1)[0][0]})
                .containsExactly(new double[] {0.1, 0.1}, within(1e-9));
        assertThat(GaussianMixture.of(1)
                        .fit(Matrix.column(1e9 - 1, 1e9, 1e9 + 1))
                        .covariance(0)[0][0])
                .isCloseTo(2.0 / 3, within(1e-5));
    }

    @Test
    void narrowClustersFarApartKeepTheirOwnVariances() {
        double[] values = IntStream.range(0, 600)
                .mapToDouble(row -> row % 2 * 1e7 + row % 3)
                .toArray();
        GaussianMixtureModel model = GaussianMixture.of(2).fit(Matrix.column(values));
        assertThat(model.covariance(0)[0][0]).isCloseTo(2.0 / 3, within(1e-3));
        assertThat(model.covariance(1)[0][0]).isCloseTo(2.0 / 3, within(1e-3));
    }

    @Test
    void densitiesStayInRangeInManyDimensions() {
        double[][] rows = Datasets.normal(400, 200, 1);
        Arrays.setAll(
                rows,
                row -> Arrays.stream(rows[row])
                        .map(cell -> 100 * cell + 1000 * (row % 2))
                        .toArray());
        GaussianMixtureModel model =
                GaussianMixture.of(2).covariance(Covariance.DIAGONAL).fit(Matrix.of(rows));
        assertThat(model.probabilities(rows[0])).containsExactlyInAnyOrder(0, 1);
        assertThat(Agreement.of(
                                model.predict(Matrix.of(rows)),
                                IntStream.range(0, 400).map(row -> row % 2).toArray())
                        .adjustedRandIndex())
                .isEqualTo(1);
        Matrix origin = Matrix.of(new double[1][100]);
        assertThat(GaussianMixture.of(1).addedVariance(1e-8).fit(origin).score(origin)[0])
                .isCloseTo(829.140184, within(1e-6));
    }

    @Test
    void restartsReportTheModelThatTheyReturn() {
        Matrix data = Matrix.of(Datasets.normal(1000, 5, 1));
        for (int seed = 0; seed < 20; seed++) {
            GaussianMixture estimator = GaussianMixture.of(5).maxIterations(5).seed(seed);
            GaussianMixtureModel model = estimator.restarts(5).fit(data);
            assertThat(Doubles.sum(model.score(data)) / 1000).isCloseTo(model.logLikelihood(), within(1e-9));
            assertThat(model.logLikelihood())
                    .isGreaterThanOrEqualTo(estimator.restarts(1).fit(data).logLikelihood());
        }
    }

    @Test
    void savedWeightsAreWeights() throws IOException {
        Gaussians gaussians = Gaussians.of(Covariance.TIED, new double[][] {{0}, {3}}, new double[][][] {{{2}}, {{2}}});
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        GaussianMixtureModel.of(new double[] {0.9, 0.1}, gaussians, Matrix.column(1))
                .save(file);
        GaussianMixtureModel loaded =
                Models.load(new ByteArrayInputStream(file.toByteArray()), GaussianMixtureModel.class);
        assertThat(loaded.weights()).containsExactly(0.9, 0.1);
        assertThat(loaded.score(new double[] {1}))
                .isCloseTo(
                        Math.log((0.9 * Math.exp(-0.25) + 0.1 * Math.exp(-1)) / Math.sqrt(4 * Math.PI)), within(1e-6));
    }

    @Test
    void refusesWhatCannotFitOrIsNoCovariance() {
        assertThatThrownBy(() -> GaussianMixture.of(2).fit(Matrix.of(new float[2][200_000])))
                .hasMessageContaining("GB of memory");
        assertThatThrownBy(() -> Gaussians.of(Covariance.FULL, new double[1][2], new double[][][] {{{1, 2}, {2, 1}}}))
                .hasMessageContaining("positive definite");
    }
}
