package io.latent.kmeans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Categories;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.Metric;
import io.latent.evaluate.Agreement;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KMeansTest {
    private static final Context CONTEXT = Context.defaults();

    /** scikit-learn 1.9.1: KMeans(10, init=X[:10], n_init=1, tol=0).fit(X). */
    @Test
    void agreesWithScikitLearnFromTheSameStart() {
        double[][] digits = Datasets.digits().rows();
        for (Matrix data :
                List.of(Matrix.of(digits), Datasets.floats(digits), SparseMatrix.copyOf(Matrix.of(digits)))) {
            KMeansModel model = KMeans.defaults()
                    .centres(Arrays.copyOf(digits, 10))
                    .tolerance(0)
                    .fit(data);
            assertThat(model.inertia()).isCloseTo(1167859.3840065985, within(1e-5));
            assertThat(model.sizes()).containsExactly(179, 120, 89, 178, 163, 370, 181, 199, 164, 154);
            assertThat(Arrays.copyOfRange(model.centres()[3], 18, 22))
                    .containsExactly(
                            new double[] {8.0393258427, 6.1516853933, 12.1123595506, 3.5505617978}, within(1e-9));
            assertThat(model.report().stop()).isEqualTo(FitReport.Stop.FIXED_POINT);
            assertThat(model.report().objective()).isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(model.report().objective().get(model.report().iterations() - 1))
                    .isCloseTo(model.inertia(), within(1e-4));
        }
    }

    /** scikit-learn 1.9.1: KMeans(3, init=X[[0, 150, 300]], n_init=1, tol=0).fit(X, sample_weight=1 + arange(n) % 3). */
    @Test
    void weightsAgreeWithScikitLearn() {
        double[][] rows = Datasets.penguins().rows();
        double[] weights =
                IntStream.range(0, rows.length).mapToDouble(row -> 1 + row % 3).toArray();
        KMeansModel model = KMeans.defaults()
                .centres(rows[0], rows[150], rows[300])
                .tolerance(0)
                .fit(Matrix.of(rows), weights);
        assertThat(model.inertia()).isCloseTo(58496587.84990442, within(1e-3));
        assertThat(model.centres()[1])
                .containsExactly(
                        new double[] {44.4610169492, 17.3228813559, 201.906779661, 4316.843220339}, within(1e-8));
    }

    @Test
    void rowsOfNoWeightMoveNoCentre() {
        Matrix data = Matrix.column(0, 1, 10, 11, 1e6);
        KMeansModel model = KMeans.of(2).fit(data, new double[] {1, 1, 1, 1, 0});
        assertThat(Arrays.stream(model.centres()).map(centre -> centre[0])).containsExactlyInAnyOrder(0.5, 10.5);
    }

    @ParameterizedTest
    @CsvSource({"700,1,5", "900,3,40", "1500,50,70", "2000,9,300", "17000,17,33"})
    void boundsSkipNothingThatMatters(int rows, int columns, int k) {
        // Whole numbers make exact ties common.
        double[][] data = Datasets.map(Datasets.normal(rows, columns, rows), cell -> Math.rint(cell * 40 / columns));
        double[][] centres = distinctRows(data, k);
        KMeansModel model =
                KMeans.defaults().centres(centres).maxIterations(6).tolerance(0).fit(Matrix.of(data));
        for (int iteration = 0; iteration < 6; iteration++) {
            centres = means(data, nearest(data, centres), k);
        }
        for (int cluster = 0; cluster < k; cluster++) {
            assertThat(model.centres()[cluster]).containsExactly(centres[cluster], within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({"2,1", "2,2", "2,3", "10,4", "30,5"})
    void defaultsFindFiftyBlobs(int columns, long seed) {
        Datasets.Blobs blobs = Datasets.blobs(50, 150, columns, 8, seed);
        KMeansModel model = KMeans.of(50).seed(seed).fit(blobs.matrix());
        for (double[] truth : blobs.centres()) {
            assertThat(model.score(truth)).isLessThan(0.25 * Math.sqrt(columns) + 0.1);
        }
    }

    @Test
    void relocationMendsWhatARandomStartLeaves() {
        Datasets.Blobs blobs = Datasets.blobs(50, 60, 2, 8, 1);
        KMeans random = KMeans.of(50).seeding(KMeans.Seeding.RANDOM).restarts(1);
        assertThat(agreement(random.relocate(false), blobs)).isLessThan(0.95);
        assertThat(agreement(random, blobs)).isGreaterThan(0.995);
    }

    @Test
    void aFewFarRowsThatTheSampleMissesStillGetTheirCluster() {
        double[][] rows = Datasets.blobs(4, 20_000, 3, 12, 1).rows();
        for (int row = 0; row < 2; row++) {
            rows[row * 999][0] += 2000;
        }
        for (int seed = 0; seed < 4; seed++) {
            assertThat(KMeans.of(5).seed(seed).fit(Matrix.of(rows)).sizes()).contains(2);
        }
    }

    @Test
    void wideRowsStartFromTheirComponentsAndEndExact() {
        Datasets.Blobs blobs = Datasets.blobs(35, 240, 257, 14, 1);
        Fitted<KMeansModel> fitted = KMeans.of(35).fitted(Datasets.floats(blobs.rows()), CONTEXT);
        int[] labels = Categories.of(fitted.result().column("cluster")).codes();
        assertThat(Agreement.of(labels, blobs.labels()).adjustedRandIndex()).isEqualTo(1);
    }

    @Test
    void miniBatchesComeCloseToTheFullFit() {
        Matrix digits = Datasets.digits().matrix();
        // scikit-learn's best of ten full fits has 1,165,189.
        assertThat(KMeans.of(10).batchSize(128).fit(digits).inertia()).isLessThan(1.01 * 1_165_189);
        assertThat(KMeans.of(10).fit(digits).inertia()).isLessThan(1.01 * 1_165_189);
    }

    @Test
    void cosineGroupsByDirection() {
        Matrix data = Matrix.of(new double[][] {{1, 0}, {900, 10}, {0, 2}, {-3, 500}, {0, 0}});
        for (Matrix form : List.of(data, SparseMatrix.copyOf(data))) {
            KMeansModel model = KMeans.of(2).metric(Metric.COSINE).fit(form);
            int[] labels = model.predict(form);
            assertThat(labels[0]).isEqualTo(labels[1]).isNotEqualTo(labels[2]);
            assertThat(labels[2]).isEqualTo(labels[3]);
            assertThat(Doubles.dot(model.centres()[0], model.centres()[0])).isCloseTo(1, within(1e-12));
            assertThat(model.score(new double[] {5, 5}))
                    .isCloseTo(1 - Math.cos(Math.PI / 4 - Math.atan(1 / 90.0) / 2), within(1e-6));
        }
    }

    @Test
    void tooFewDistinctRowsGiveThatManyClustersAndSaySo() {
        Matrix data = Matrix.of(new double[][] {{0.1, 0}, {5.1, 0}, {0.1, 5}})
                .select(IntStream.range(0, 30).map(row -> row % 3).toArray());
        for (KMeans estimator : List.of(
                KMeans.of(5),
                KMeans.of(5).seeding(KMeans.Seeding.RANDOM),
                KMeans.of(5).batchSize(7))) {
            KMeansModel model = estimator.maxIterations(10_000).fit(data);
            assertThat(model.k()).isEqualTo(3);
            assertThat(model.inertia()).isCloseTo(0, within(1e-25));
            assertThat(model.report().iterations()).isLessThan(6);
            assertThat(model.report().notes()).singleElement().asString().contains("only 3 clusters");
        }
    }

    @Test
    void dataFarFromZeroKeepsItsDetail() {
        KMeansModel one = KMeans.of(1).fit(Matrix.of(new float[] {10_000}));
        assertThat(one.transform(Matrix.of(new float[] {10_001})).get(0, 0)).isEqualTo(1);
        KMeansModel model = KMeans.of(2).fit(Matrix.column(1e9, 1e9 + 1, 1e9 + 10, 1e9 + 11));
        assertThat(Arrays.stream(model.centres()).map(centre -> centre[0]))
                .containsExactlyInAnyOrder(1e9 + 0.5, 1e9 + 10.5);
        assertThat(model.inertia()).isEqualTo(1);
    }

    @Test
    void fineClustersSurviveBesideOnesThatAreVeryFarAway() {
        Datasets.Blobs blobs = Datasets.blobs(8, 100, 2, 12, 3);
        for (int row = 0; row < blobs.rows().length; row++) {
            blobs.rows()[row][0] += blobs.labels()[row] % 2 * 1e7;
        }
        assertThat(agreement(KMeans.of(8), blobs)).isEqualTo(1);
    }

    @Test
    void threadsChangeNoBit() {
        Matrix data = Matrix.of(Datasets.normal(1000, 100, 1));
        KMeansModel first = KMeans.of(5).fit(data, CONTEXT.threads(1));
        for (int repeat = 0; repeat < 20; repeat++) {
            KMeansModel again = KMeans.of(5).fit(data, CONTEXT.threads(new int[] {1, 2, 8}[repeat % 3]));
            assertThat(again.centres()).isDeepEqualTo(first.centres());
            assertThat(again.inertia()).isEqualTo(first.inertia());
            assertThat(again.predict(data)).isEqualTo(first.predict(data));
        }
    }

    @Test
    void labelsAndInertiaBelongToTheReturnedCentres() {
        checkConsistent(
                KMeans.defaults().centres(new double[][] {{4}, {0}, {1}}).tolerance(0),
                SparseMatrix.copyOf(Matrix.column(1, 2, 3)),
                3);
        checkConsistent(KMeans.of(8).maxIterations(1), Matrix.of(Datasets.uniform(1000, 2, 1)), 8);
    }

    @Test
    void badRequestsAreRefusedByName() {
        Matrix data = Matrix.column(1, 2, 3);
        assertThatThrownBy(() -> KMeans.of(0)).hasMessage("k must be a whole number, 1 or more, not '0'");
        assertThatThrownBy(() -> KMeans.of(4).fit(data)).hasMessage("k is 4, and the data has only 3 rows");
        assertThatThrownBy(() -> KMeans.of(2).fit(data, new double[] {1, -1, 1}))
                .hasMessageContaining("row 2 has weight -1");
        assertThatThrownBy(() -> KMeans.of(2).fit(data).predict(new double[] {Double.NaN}))
                .hasMessageContaining("missing");
        assertThatThrownBy(() -> KMeans.of(2).fit(data).predict(new double[2])).hasMessageContaining("the data has 2");
    }

    private static void checkConsistent(KMeans estimator, Matrix data, int k) {
        Fitted<KMeansModel> fitted = estimator.fitted(data, CONTEXT);
        double[][] centres = fitted.model().centres();
        int[] labels = nearest(data.toArray(), centres);
        assertThat(centres.length).isEqualTo(k);
        assertThat(fitted.result().numbers("cluster").toArray())
                .isEqualTo(Arrays.stream(labels).asDoubleStream().toArray());
        assertThat(fitted.model().predict(data)).isEqualTo(labels);
        double inertia = IntStream.range(0, labels.length)
                .mapToDouble(row -> Doubles.squaredDistance(data.row(row), centres[labels[row]]))
                .sum();
        assertThat(fitted.model().inertia()).isCloseTo(inertia, within(1e-10));
    }

    private static double agreement(KMeans estimator, Datasets.Blobs blobs) {
        return Agreement.of(estimator.fit(blobs.matrix()).predict(blobs.matrix()), blobs.labels())
                .adjustedRandIndex();
    }

    private static double[][] distinctRows(double[][] data, int count) {
        Set<String> seen = new HashSet<>();
        return Arrays.stream(data)
                .filter(row -> seen.add(Arrays.toString(Datasets.map(new double[][] {row}, cell -> cell + 0.0)[0])))
                .limit(count)
                .toArray(double[][]::new);
    }

    private static int[] nearest(double[][] data, double[][] centres) {
        return Arrays.stream(data)
                .mapToInt(row -> Doubles.argMax(Arrays.stream(centres)
                        .mapToDouble(centre -> -Doubles.squaredDistance(row, centre))
                        .toArray()))
                .toArray();
    }

    private static double[][] means(double[][] data, int[] labels, int k) {
        double[][] sums = new double[k][data[0].length];
        int[] sizes = new int[k];
        for (int row = 0; row < data.length; row++) {
            Doubles.addScaled(1, data[row], sums[labels[row]]);
            sizes[labels[row]]++;
        }
        return IntStream.range(0, k)
                .mapToObj(c -> Arrays.stream(sums[c]).map(sum -> sum / sizes[c]).toArray())
                .toArray(double[][]::new);
    }
}
