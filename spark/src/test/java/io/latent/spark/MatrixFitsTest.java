package io.latent.spark;

import static io.latent.spark.Samples.assertClose;
import static io.latent.spark.Samples.blobs;
import static io.latent.spark.Samples.byFirstColumn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.decompose.Ica;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.decompose.Svd;
import io.latent.density.Covariance;
import io.latent.density.GaussianMixture;
import io.latent.density.GaussianMixtureModel;
import io.latent.distance.Metric;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.KMeansModel;
import io.latent.kmeans.SoftKMeans;
import io.latent.kmeans.Som;
import io.latent.kmeans.SomModel;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.prepare.PipelineModel;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** From the same start, each fit on the cluster matches the one in memory. */
@ExtendWith(Cluster.class)
class MatrixFitsTest {
    private static final Matrix OVERLAPPING = blobs(3000, 12, 4, 2, 1);
    private static final Matrix APART = blobs(3000, 12, 4, 4, 2);

    @SuppressWarnings("unchecked")
    private static <M extends Model> M onCluster(Estimator<Matrix, M, ?> estimator, Matrix data) {
        return (M) LatentEstimator.of(estimator).fit(Cluster.vectors(data)).model();
    }

    @Test
    void kMeansTakesTheSameStepsEvenWhenAClusterEmpties() {
        double[][] start = OVERLAPPING.select(new int[] {0, 4, 8, 12}).toArray();
        start[3][0] = 1e4;
        KMeans kMeans = KMeans.defaults().centres(start).tolerance(0);
        KMeansModel local = kMeans.fit(OVERLAPPING);
        KMeansModel cluster = onCluster(kMeans, OVERLAPPING);
        assertClose(cluster.centres(), local.centres(), 1e-9);
        assertThat(cluster.sizes()).isEqualTo(local.sizes()).hasSize(4);
        assertThat(cluster.inertia()).isCloseTo(local.inertia(), withinPercentage(1e-7));
        assertThat(cluster.report().stop()).isEqualTo(FitReport.Stop.FIXED_POINT);
        assertThat(cluster.report().iterations())
                .isEqualTo(local.report().iterations())
                .isGreaterThan(3);
    }

    @Test
    void seedingFindsEveryClusterOfManyAndAFarOneOfThreeRows() {
        double[][] rows = blobs(9000, 6, 30, 20, 3).toArray();
        IntStream.of(10, 4000, 8000).forEach(row -> Arrays.fill(rows[row], -5000));
        KMeansModel cluster = onCluster(KMeans.of(31), Matrix.of(rows));
        assertThat(Arrays.stream(cluster.sizes()).filter(size -> size >= 298 && size <= 300))
                .hasSize(30);
        assertThat(cluster.sizes()).contains(3);
    }

    @Test
    void kMeansChoosesKAndSaysWhenThereAreTooFewDistinctRows() {
        assertThat(onCluster(KMeans.defaults().maxK(8), blobs(600, 3, 5, 30, 4)).k())
                .isEqualTo(5);
        KMeansModel few = onCluster(KMeans.of(4), Matrix.column(1, 1, 1, 7, 7, 7));
        assertThat(few.sizes()).containsExactly(3, 3);
        assertThat(few.report().notes()).anyMatch(note -> note.contains("only 2 clusters"));
    }

    @Test
    void cosineKMeansMatchesOnSparseRows() {
        SparseMatrix data = Samples.sparse(900, 400, 5);
        KMeans kMeans = KMeans.defaults()
                .centres(data.select(new int[] {0, 1, 2}).toArray())
                .metric(Metric.COSINE)
                .maxIterations(4);
        assertClose(onCluster(kMeans, data).centres(), kMeans.fit(data).centres(), 1e-6);
    }

    @Test
    void softKMeansMatches() {
        SoftKMeans soft = SoftKMeans.of(4).stiffness(0.1).maxIterations(4).tolerance(0);
        assertClose(
                byFirstColumn(onCluster(soft, APART).centres()),
                byFirstColumn(soft.fit(APART).centres()),
                1e-4);
    }

    @ParameterizedTest
    @EnumSource(names = {"FULL", "DIAGONAL"})
    void aMixtureMatches(Covariance shape) {
        GaussianMixture mixture = GaussianMixture.of(4).covariance(shape).restarts(shape == Covariance.FULL ? 1 : 2);
        GaussianMixtureModel local = mixture.fit(APART);
        GaussianMixtureModel cluster = onCluster(mixture, APART);
        assertClose(byFirstColumn(cluster.means()), byFirstColumn(local.means()), 1e-3);
        assertThat(cluster.logLikelihood()).isCloseTo(local.logLikelihood(), within(1e-5));
    }

    @Test
    void pcaMatchesFarFromZeroAndOverManyPartitions() {
        double[][] rows = APART.toArray();
        Arrays.stream(rows).forEach(row -> row[1] += 1e9);
        PcaModel local = Pca.of(3).fit(Matrix.of(rows));
        PcaModel cluster = (PcaModel) LatentEstimator.of(Pca.of(3))
                .fit(Cluster.vectors(Matrix.of(rows), 20))
                .model();
        assertClose(cluster.components(), local.components(), 1e-5);
        assertThat(cluster.mean()).containsExactly(local.mean(), within(1e-5));
    }

    @Test
    void pcaAndSvdMatchOnWideSparseRows() {
        SparseMatrix data = Samples.sparse(900, 400, 6);
        assertClose(onCluster(Pca.of(2), data).components(), Pca.of(2).fit(data).components(), 1e-3);
        Svd svd = Svd.of(3).solver(Svd.Solver.RANDOMISED);
        assertThat(onCluster(svd, data).singularValues())
                .containsExactly(svd.fit(data).singularValues(), within(1e-3));
    }

    @Test
    void icaMatches() {
        SplittableRandom random = new SplittableRandom(7);
        double[][] mixed = new double[3000][];
        Arrays.setAll(mixed, row -> {
            double a = random.nextDouble();
            double b = random.nextExponential();
            return new double[] {a + b, a - 2 * b, 3 * a + 0.5 * b};
        });
        Matrix data = Matrix.of(mixed);
        assertClose(
                onCluster(Ica.of(2), data).transform(data).toArray(),
                Ica.of(2).fit(data).transform(data).toArray(),
                1e-3);
    }

    @ParameterizedTest
    @EnumSource
    void aMapMatches(Som.Seeding seeding) {
        Som som = Som.of(3, 4).epochs(3).seeding(seeding);
        SomModel local = som.fit(APART);
        SomModel cluster = onCluster(som, APART);
        assertClose(cluster.centres(), local.centres(), 1e-6);
        assertThat(cluster.quality().hits()).isEqualTo(local.quality().hits());
    }

    @Test
    void aRowOfWeightTwoCountsTwiceAndOneOfNoneIsLeftOut() {
        Dataset<Row> data = Cluster.frame(
                "x double, w int",
                List.of(
                        RowFactory.create(1e6, 0),
                        RowFactory.create(1.0, 2),
                        RowFactory.create(4.0, 1),
                        RowFactory.create(6.0, 1)),
                4);
        LatentModel fitted = LatentEstimator.of(GaussianMixture.of(1))
                .with("columns", "x")
                .with("weights", "w")
                .fit(data);
        GaussianMixtureModel mixture = (GaussianMixtureModel) ((PipelineModel) fitted.model()).last();
        assertThat(mixture.means()[0][0]).isCloseTo(3, within(1e-5));
        assertThat(mixture.covariance(0)[0][0]).isCloseTo(4.5, within(1e-3));
    }
}
