package io.latent.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.decompose.Pca;
import io.latent.linalg.internal.Tiles;
import io.latent.model.FitFailedException;
import io.latent.model.FitReport;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AutoencoderTest {
    private static final Context CONTEXT = Context.defaults();
    private static final Matrix DIGITS = Datasets.digits().matrix();

    /** Returns rows of exactly rank 2, with negative cells and cells above 1. */
    static double[][] rankTwo(int rows, long seed) {
        double[][] mixing = {{1, -2, 0.5, 3, 0, 1}, {2, 1, -1, 0.5, 4, -3}};
        return Tiles.toDoubles(Tiles.times(Tiles.of(Datasets.normal(rows, 2, seed)), Tiles.of(mixing)));
    }

    static double squaredError(Matrix a, Matrix b) {
        return IntStream.range(0, a.rows())
                        .mapToDouble(row -> Doubles.squaredDistance(a.row(row), b.row(row)))
                        .sum()
                / a.rows();
    }

    @ParameterizedTest
    @EnumSource(Optimiser.class)
    void aLinearAutoencoderFindsThePrincipalSubspace(Optimiser optimiser) {
        Autoencoder linear =
                Autoencoder.of(3).loss(Loss.SQUARED).units(Units.SHARED).optimiser(optimiser);
        double[][] decoder = Tiles.toDoubles(Tiles.transposed(
                Tiles.of(linear.epochs(120).fit(DIGITS).decoderWeights(0).toArray())));
        double[][] axes = Pca.of(3).fit(DIGITS).components();
        for (double[] direction : decoder) {
            double inside = Arrays.stream(axes)
                    .mapToDouble(axis -> Doubles.square(Doubles.dot(axis, Doubles.normalised(direction))))
                    .sum();
            assertThat(inside).isGreaterThan(0.99);
        }
    }

    @Test
    void defaultsRebuildNegativeAndLargeValuesAndScoreWhatBreaksThePattern() {
        Matrix rows = Matrix.of(rankTwo(1000, 1));
        AutoencoderModel model = Autoencoder.of(2).fit(rows);
        assertThat(squaredError(model.reconstruct(rows), rows)).isLessThan(0.01 * 46.5);
        assertThat(model.report().stop()).isEqualTo(FitReport.Stop.CONVERGED);
        assertThat(model.score(new double[] {3, 3, 3, -3, -3, 3}))
                .isGreaterThan(10 * Doubles.largestMagnitude(model.score(rows)));
    }

    @Test
    void denoisingRestoresCorruptedRowsBetter() {
        double[][] noisy = Datasets.map(Datasets.normal(DIGITS.rows(), 64, 1), x -> 3 * x);
        IntStream.range(0, noisy.length).forEach(row -> Doubles.addScaled(1, DIGITS.row(row), noisy[row]));
        Autoencoder wide = Autoencoder.of(96).loss(Loss.SQUARED).epochs(25);
        assertThat(squaredError(wide.noise(0.7).fit(DIGITS).reconstruct(Matrix.of(noisy)), DIGITS))
                .isLessThan(0.7 * squaredError(wide.fit(DIGITS).reconstruct(Matrix.of(noisy)), DIGITS));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.3})
    void sparsitySetsTheFiringRate(double rate) {
        Matrix codes = Autoencoder.of(32)
                .sparsity(30)
                .firingRate(rate)
                .epochs(25)
                .fit(DIGITS)
                .transform(DIGITS);
        ColumnSurvey survey = ColumnSurvey.of(codes, CONTEXT);
        IntStream.range(0, 32).forEach(unit -> assertThat(survey.mean(unit)).isCloseTo(rate, withinPercentage(25)));
    }

    @Test
    void contractionSteadiesTheCodeAgainstNoiseMoreThanAgainstRealChange() {
        Autoencoder base = Autoencoder.of(48).loss(Loss.SQUARED).tied(true).epochs(25);
        assertThat(sensitivity(base.contraction(3).fit(DIGITS)))
                .isLessThan(0.8 * sensitivity(base.contraction(1e-6).fit(DIGITS)));
    }

    /** Returns how far a little noise moves a code, relative to how far apart the codes of different rows are. */
    private static double sensitivity(AutoencoderModel model) {
        double[][] moved = Datasets.map(Datasets.normal(DIGITS.rows(), 64, 1), x -> 0.1 * x);
        IntStream.range(0, moved.length).forEach(row -> Doubles.addScaled(1, DIGITS.row(row), moved[row]));
        Matrix codes = model.transform(DIGITS);
        Matrix others = codes.select(
                IntStream.range(0, moved.length).map(row -> row / 2).toArray());
        return squaredError(model.transform(Matrix.of(moved)), codes) / squaredError(others, codes);
    }

    @Test
    void tiedWeightsAreSharedAndPretrainingGivesADeepStackAStart() {
        Autoencoder deep = Autoencoder.of(48, 32, 16, 8)
                .activation(Activation.SIGMOID)
                .tied(true)
                .epochs(3);
        AutoencoderModel pretrained = deep.pretrain(15).fit(DIGITS);
        assertThat(pretrained.decoderWeights(3).toArray())
                .isEqualTo(pretrained.encoderWeights(0).toArray());
        assertThat(Doubles.sum(pretrained.score(DIGITS)))
                .isLessThan(0.8 * Doubles.sum(deep.fit(DIGITS).score(DIGITS)));
    }

    @Test
    void aMissingCellIsNotTakenForZero() {
        double[][] truth = Datasets.map(rankTwo(1500, 2), x -> x + 100);
        SplittableRandom random = new SplittableRandom(1);
        Matrix holed = Matrix.of(Datasets.map(truth, x -> random.nextDouble() < 0.25 ? Double.NaN : x));
        Matrix rebuilt = Autoencoder.of(32, 8).epochs(60).fit(holed).reconstruct(holed);
        assertThat(squaredError(rebuilt, Matrix.of(truth))).isLessThan(0.05 * 46.5);
    }

    @Test
    void aNetworkLargeEnoughToShareGivesTheSameBitsOnAnyThreads() {
        Autoencoder large = Autoencoder.of(201, 13)
                .mask(0.1)
                .sparsity(0.1)
                .firingRate(0.2)
                .batchSize(101)
                .epochs(1);
        assertThat(large.fit(DIGITS, CONTEXT.threads(5)).score(DIGITS))
                .isEqualTo(large.fit(DIGITS, CONTEXT.threads(1)).score(DIGITS));
    }

    @Test
    void divergenceIsAnError() {
        Autoencoder reckless =
                Autoencoder.of(16, 2).optimiser(Optimiser.MOMENTUM).learningRate(100);
        assertThatThrownBy(() -> reckless.fit(Matrix.of(rankTwo(500, 1))))
                .isInstanceOf(FitFailedException.class)
                .hasMessageContaining("learning rate");
    }

    @Test
    void observedEntriesPredictTheOthersAndAgreeWithTheDenseForm() {
        double[][] truth = Tiles.toDoubles(
                Tiles.timesTransposed(Tiles.of(Datasets.normal(1200, 2, 1)), Tiles.of(Datasets.normal(80, 2, 2))));
        SplittableRandom random = new SplittableRandom(1);
        Matrix zeroed = Matrix.of(Datasets.map(truth, x -> random.nextDouble() < 0.3 ? x + 10 : 0));
        SparseMatrix observed = SparseMatrix.copyOf(zeroed);
        AutoencoderModel model = Autoencoder.of(24).epochs(30).fitObserved(observed, CONTEXT);
        Matrix dense = model.reconstruct(Matrix.of(Datasets.map(zeroed.toArray(), x -> x == 0 ? Double.NaN : x)));
        assertThat(model.decodeCell(model.encodeObserved(observed, 5), 7)).isCloseTo(dense.get(5, 7), within(1e-4));
        assertThat(squaredError(dense, Matrix.of(Datasets.map(truth, x -> x + 10))))
                .isLessThan(0.2 * squaredError(Matrix.of(truth), Matrix.of(new double[1200][80])));
        assertThatThrownBy(() -> Autoencoder.of(4).tied(true).fitObserved(observed, CONTEXT))
                .hasMessageContaining("tied");
    }
}
