package io.latent.decompose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.linalg.LinearOperator;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import io.latent.testing.Spectra;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SvdTest {
    private static final Context CONTEXT = Context.defaults();

    private static double[] values(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).toArray();
    }

    private static void assertLeading(double[] found, double[] truth) {
        for (int i = 0; i < found.length; i++) {
            assertThat(found[i]).as("value %d", i).isCloseTo(truth[i], within(1e-4 * Math.abs(truth[i])));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.4, 0.5, 0.57, 0.6, 0.65, 0.8, 0.99, 0.9999})
    void findsSteepAndFlatSpectra(double ratio) {
        double[] truth = values(240, i -> Math.pow(ratio, i));
        for (double[][] rows : List.of(
                Spectra.withSingularValues(400, 240, truth, 1),
                Spectra.withSingularValues(240, 400, truth, 2),
                Spectra.withSingularValues(300, 30, Arrays.copyOf(truth, 30), 3))) {
            SvdModel model = Svd.of(10).fit(Matrix.of(rows));
            assertLeading(model.singularValues(), truth);
            assertThat(model.report().stop()).isEqualTo(FitReport.Stop.CONVERGED);
        }
    }

    @ParameterizedTest
    @EnumSource(Svd.Solver.class)
    void everySolverReportsItsTrueResiduals(Svd.Solver solver) {
        double[] truth = values(200, i -> 50 * Math.pow(0.9, i));
        double[][] rows = Spectra.withSingularValues(300, 200, truth, 4);
        assertLeading(Svd.of(6).solver(solver).fit(Matrix.of(rows)).singularValues(), truth);
        SvdModel rough = Svd.of(6).solver(solver).maxIterations(2).fit(Matrix.of(rows));
        assertThat(rough.report().stop()).isEqualTo(FitReport.Stop.ITERATION_LIMIT);
        assertThat(rough.report().notes()).anyMatch(note -> note.contains("did not converge"));
        double[] vector = rough.components()[0];
        double square = Doubles.square(rough.singularValues()[0]);
        double[] residual = Doubles.scaled(-square, vector);
        Arrays.stream(rows).forEach(row -> Doubles.addScaled(Doubles.dot(row, vector), row, residual));
        assertThat(rough.residuals()[0])
                .isCloseTo(Math.sqrt(Doubles.dot(residual, residual)) / square, withinPercentage(1));
    }

    @Test
    void findsEveryCopyOfARepeatedValue() {
        SparseMatrix.Builder diagonal = SparseMatrix.builder();
        double[] truth = values(2000, i -> i < 45 ? 2 : 1);
        IntStream.range(0, truth.length).forEach(i -> diagonal.add(i, i, truth[i]));
        assertLeading(Svd.of(50).fit(diagonal.build(2000, 2000)).singularValues(), truth);
    }

    @Test
    void namesALowRankAndKeepsTheVectorsOrthonormal() {
        SvdModel model = Svd.of(8).fit(Matrix.of(Spectra.withSingularValues(300, 200, new double[] {9, 4, 0.01}, 5)));
        assertLeading(model.singularValues(), new double[] {9, 4, 0.01, 0, 0, 0, 0, 0});
        assertThat(model.report().notes()).singleElement().asString().contains("rank 3");
        double[][] vectors = model.components();
        for (int i = 0; i < 8; i++) {
            for (int j = 0; j <= i; j++) {
                assertThat(Doubles.dot(vectors[i], vectors[j])).isCloseTo(i == j ? 1 : 0, within(1e-5));
            }
        }
    }

    @Test
    void scoresOfTheFitAreThoseOfALaterTransform() {
        Matrix data = SparseMatrix.copyOf(
                Matrix.of(Datasets.map(Datasets.uniform(100, 100, 6), cell -> cell < 0.01 ? 100 * cell : 0)));
        Fitted<SvdModel> fitted = Svd.of(5).solver(Svd.Solver.RANDOMISED).fitted(data, CONTEXT);
        assertThat(fitted.result().toMatrix().toArray())
                .isDeepEqualTo(fitted.model().transform(data).toArray());
        assertLeading(
                fitted.model().singularValues(),
                Svd.of(5).fit(Matrix.of(data.toArray())).singularValues());
    }

    @Test
    void decomposesAnOperatorThatIsNeverStored() {
        int size = 500;
        // Running sums, whose singular values are 1 / (2 sin((2i + 1) pi / (4n + 2))).
        LinearOperator sums = new LinearOperator() {
            @Override
            public int rows() {
                return size;
            }

            @Override
            public int columns() {
                return size;
            }

            @Override
            public void times(float[][] vectors, float[][] images) {
                accumulate(vectors, images, 0, 1);
            }

            @Override
            public void transposeTimes(float[][] vectors, float[][] images) {
                accumulate(vectors, images, size - 1, -1);
            }
        };
        assertLeading(
                Svd.of(10).fit(sums, CONTEXT).singularValues(),
                values(10, i -> 0.5 / Math.sin((2 * i + 1) * Math.PI / (4 * size + 2))));
    }

    private static void accumulate(float[][] vectors, float[][] images, int first, int step) {
        for (int row = 0; row < vectors.length; row++) {
            double sum = 0;
            for (int i = first; i >= 0 && i < vectors[row].length; i += step) {
                sum += vectors[row][i];
                images[row][i] = (float) sum;
            }
        }
    }

    @Test
    void pcaOfSparseAndOfWideRowsIsThatOfTheirCovariance() {
        double[][] rows = Datasets.map(Datasets.uniform(50, 260, 7), cell -> cell < 0.2 ? 10 * cell : 0);
        double[] mean = new double[260];
        Arrays.stream(rows).forEach(row -> Doubles.addScaled(1.0 / 50, row, mean));
        double[][] covariance = new double[260][260];
        for (double[] row : rows) {
            double[] centred = values(260, j -> row[j] - mean[j]);
            IntStream.range(0, 260).forEach(j -> Doubles.addScaled(centred[j] / 49, centred, covariance[j]));
        }
        double[] truth = Eigenpairs.of(covariance).values();
        assertLeading(Pca.of(7).fit(Matrix.of(rows)).variances(), truth);
        assertLeading(Pca.of(7).fit(SparseMatrix.copyOf(Matrix.of(rows))).variances(), truth);
    }

    @Test
    void eigenOrdersByMagnitudeOrByValue() {
        double[] truth = values(200, i -> 7 * Math.pow(-0.8, i));
        Matrix matrix = Matrix.of(Spectra.withEigenvalues(truth, 8));
        assertLeading(Eigen.of(5).fit(matrix).eigenvalues(), truth);
        assertLeading(Eigen.of(5).solver(Eigen.Solver.POWER).fit(matrix).eigenvalues(), truth);
        assertLeading(Eigen.of(5).by(Eigen.By.VALUE).fit(matrix).eigenvalues(), values(5, i -> truth[2 * i]));
    }

    @Test
    void powerIterationSaysThatItCannotPartAValueFromItsNegative() {
        Matrix swap = Matrix.of(new double[] {0, 1}, new double[] {1, 0});
        assertThat(Eigen.of(1).solver(Eigen.Solver.POWER).fit(swap).report().notes())
                .anyMatch(note -> note.contains("did not converge"));
        assertThat(Eigen.of(2).fit(swap).eigenvalues()).containsExactlyInAnyOrder(1, -1);
    }

    @Test
    void eigenRefusesAMatrixThatIsNotSymmetric() {
        Matrix skewed = Matrix.of(new double[] {1, 2}, new double[] {0, 1});
        for (Matrix matrix : List.of(skewed, SparseMatrix.copyOf(skewed))) {
            assertThatThrownBy(() -> Eigen.of(1).fit(matrix)).hasMessageContainingAll("symmetric", "mirror");
        }
    }
}
