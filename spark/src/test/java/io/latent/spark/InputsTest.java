package io.latent.spark;

import static io.latent.kernels.VectorKernels.VECTORS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.distance.Distance;
import io.latent.hierarchy.Hdbscan;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.KMeansModel;
import io.latent.prepare.PipelineModel;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Awkward input gets a right answer, or an early and clear error. */
@ExtendWith(Cluster.class)
class InputsTest {
    private static final StructType VECTORS = new StructType().add("features", SQLDataTypes.VectorType());

    private static LatentEstimator kMeans(int k) {
        return LatentEstimator.of("kmeans").with("k", k);
    }

    private static void assertRefused(org.assertj.core.api.ThrowableAssert.ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(InvalidInputException.class).hasMessageContaining(message);
    }

    @Test
    void anEstimatorThatOptionsCannotRebuildIsRefused() {
        Distance own = new Distance("gap", false, (a, b) -> Math.abs(a[0] - b[0]));
        assertRefused(() -> LatentEstimator.of(Hdbscan.of(5).distance(own)), "a distance of your own");
    }

    @Test
    void emptyPartitionsAndNullVectorsAreLeftOut() {
        List<Row> rows = Stream.of(Vectors.dense(0), null, Vectors.dense(2), Vectors.dense(10), null)
                .map(vector -> RowFactory.create((Object) vector))
                .toList();
        Dataset<Row> data = Cluster.frame(VECTORS, rows, 7);
        LatentModel model = LatentEstimator.of(KMeans.defaults().centres(new double[] {0}, new double[] {9}))
                .fit(data);
        assertThat(((KMeansModel) model.model()).centres()).isEqualTo(new double[][] {{1}, {10}});
        assertThat(Cluster.column(model.transform(data), "prediction")).containsExactly(0, null, 0, 1, null);
        assertRefused(() -> kMeans(2).with("missing", "error").fit(data), "column 'features' has a null");
    }

    @Test
    void nullCellsOfArraysAreTreatedAsMissingSays() {
        List<Row> rows = Stream.of(
                        new Float[] {1f, 1f}, new Float[] {3f, null}, new Float[] {5f, 3f}, new Float[] {7f, 8f})
                .map(cells -> RowFactory.create((Object) cells))
                .toList();
        Dataset<Row> data = Cluster.frame("features array<float>", rows, 3);
        LatentModel dropping = kMeans(1).with("missing", "drop").fit(data);
        assertThat(centre(dropping)).containsExactly(new double[] {13 / 3.0, 4}, within(1e-6));
        assertThat(Cluster.column(dropping.transform(data), "prediction")).containsExactly(0, null, 0, 0);
        assertThat(centre(kMeans(1).with("missing", "median").fit(data))).containsExactly(4, 3.75);
    }

    private static double[] centre(LatentModel model) {
        return ((KMeansModel) ((PipelineModel) model.model()).last()).centres()[0];
    }

    @Test
    void scalingAndCategoriesComeFromAllRowsAndNotFromTheSample() {
        Dataset<Row> data = Cluster.spark()
                .range(0, 200_000, 1, 2)
                .selectExpr("id * 0.5d AS x", "CASE WHEN id = 77 THEN 'rare' ELSE 'usual' END AS kind");
        LatentModel model = LatentEstimator.of(Pca.of(1))
                .with("columns", List.of("x"))
                .with("categorical", "kind")
                .with("scale", "standard")
                .fit(data);
        PipelineModel pipeline = (PipelineModel) model.model();
        assertThat(pipeline.preparation().features()).containsExactly("x", "kind=rare", "kind=usual");
        assertThat(((PcaModel) pipeline.last()).mean()[0]).isCloseTo(0, within(1e-5));
        assertThat(((PcaModel) pipeline.last()).variances()[0]).isCloseTo(1, within(1e-4));
    }

    @Test
    void wrongColumnsAndParametersAreRefusedBeforeAnyJob() {
        StructType schema = StructType.fromDDL("features string, x double, prediction int");
        assertRefused(
                () -> kMeans(2).transformSchema(schema),
                "'features' must hold vectors or arrays of numbers, not string");
        assertRefused(() -> kMeans(2).with("columns", "x,y").transformSchema(schema), "there is no column 'y'");
        assertRefused(() -> kMeans(2).with("columns", "features").transformSchema(schema), "must hold numbers");
        assertRefused(() -> kMeans(2).with("columns", "x").transformSchema(schema), "column 'prediction' already");
        assertRefused(() -> kMeans(2).with("probabilityCol", "p").transformSchema(VECTORS), "nothing to write");
        assertRefused(() -> LatentEstimator.of("hdbscan").transformSchema(VECTORS), "no distributed fit");
        assertRefused(() -> LatentEstimator.of("k-means"), "There are kmeans");
        assertRefused(() -> kMeans(0), "k must be");
        assertRefused(() -> kMeans(2).with("maxIter", 5), "maxIterations");
    }

    @Test
    void faultsInTheRowsAreNamed() {
        assertRefused(() -> kMeans(1).fit(Cluster.frame(VECTORS, List.of(), 2)), "the data has no rows");
        List<Row> ragged = List.of(RowFactory.create(Vectors.dense(1, 2)), RowFactory.create(Vectors.dense(1)));
        assertRefused(() -> kMeans(1).fit(Cluster.frame(VECTORS, ragged, 1)), "some rows have 2 values, and others 1");
        assertRefused(() -> kMeans(1).fit(Cluster.frame(VECTORS, ragged, 2)), "some rows have 2 values, and others 1");
        Dataset<Row> infinite = Cluster.vectors(Matrix.column(1, Double.POSITIVE_INFINITY));
        assertRefused(() -> kMeans(1).fit(infinite), "is infinite");
        assertRefused(() -> kMeans(3).fit(Cluster.vectors(Matrix.column(1, 2))), "only 2 rows");
    }
}
