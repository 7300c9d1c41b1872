package io.latent.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Catalogue;
import io.latent.catalogue.Models;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.decompose.Pca;
import io.latent.density.GaussianMixture;
import io.latent.density.GaussianMixtureModel;
import io.latent.density.NaiveBayes;
import io.latent.model.Option;
import io.latent.prepare.Pipeline;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.search.IndexModel;
import io.latent.text.Word2VecModel;
import io.latent.text.WordVectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.ClusteringEvaluator;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

/** Stages behave as Spark's own do, and models pass to and from the library. */
@ExtendWith(Cluster.class)
class PipelinesTest {
    private static final Matrix DATA = Samples.blobs(300, 5, 3, 20, 1);

    @TempDir
    Path folder;

    @Test
    void aPipelineIsTunedSavedAndLoaded() throws IOException {
        Dataset<Row> data = Cluster.vectors(DATA, 2);
        LatentEstimator kMeans = LatentEstimator.of("kmeans").with("featuresCol", "output");
        org.apache.spark.ml.Pipeline pipeline = new org.apache.spark.ml.Pipeline()
                .setStages(new PipelineStage[] {LatentEstimator.of(Pca.of(2)), kMeans});
        ParamMap[] grid = new ParamGridBuilder()
                .addGrid(kMeans.param("k"), CollectionConverters.asScala(List.<Object>of(2, 3)))
                .build();
        CrossValidatorModel tuned = new CrossValidator()
                .setEstimator(pipeline)
                .setEstimatorParamMaps(grid)
                .setEvaluator(new ClusteringEvaluator())
                .setNumFolds(2)
                .fit(data);
        List<Integer> clusters = Cluster.column(tuned.transform(data), "prediction");
        assertThat(Set.copyOf(clusters)).hasSize(3);
        assertThat(clusters.subList(3, 300)).isEqualTo(clusters.subList(0, 297));

        tuned.save(folder.resolve("tuned").toString());
        CrossValidatorModel loaded =
                CrossValidatorModel.load(folder.resolve("tuned").toString());
        assertThat(Cluster.column(loaded.transform(data), "prediction")).isEqualTo(clusters);
        assertThat(loaded.getEstimatorParamMaps()[1].get(kMeans.param("k")).get())
                .isEqualTo(3);
    }

    @Test
    void everyAlgorithmHasAParameterForEachOfItsOptions() {
        assertThat(LatentEstimator.algorithms())
                .hasSize(Catalogue.entries().size() - 1)
                .doesNotContain("mrf");
        for (String name : LatentEstimator.algorithms()) {
            LatentEstimator estimator = LatentEstimator.of(name);
            assertThat(estimator.params()).as(name).extracting(Param::name).doesNotHaveDuplicates();
            for (Option<?> option :
                    Catalogue.find(name).orElseThrow().algorithm().defaults().declared()) {
                assertThat(estimator.explainParam(estimator.param(option.name())))
                        .contains(option.help(), option.defaultText());
            }
            Stage stage = Stage.of(name);
            assertThat(stage.kind().results(stage, estimator.options()))
                    .as(name)
                    .hasSize(1);
        }
    }

    @Test
    void aFittedModelIsAnOrdinaryFileAndGivesEachOutputAsItDoesInMemory() throws IOException {
        Dataset<Row> data = Cluster.vectors(DATA);
        LatentModel fitted =
                LatentEstimator.of(GaussianMixture.of(3).restarts(1)).fit(data);
        fitted.export(Cluster.spark(), folder.resolve("mixture.latent").toString());
        GaussianMixtureModel model = Models.load(folder.resolve("mixture.latent"), GaussianMixtureModel.class);
        List<Row> rows = fitted.with("probabilityCol", "p")
                .with("scoreCol", "s")
                .transform(data)
                .collectAsList();
        assertThat(rows.stream().mapToInt(row -> row.getAs("prediction")).toArray())
                .isEqualTo(model.predict(DATA));
        assertThat(rows.stream().mapToDouble(row -> row.getAs("s")).toArray())
                .containsExactly(model.score(DATA), within(1e-4));
        Samples.assertClose(
                rows.stream().map(row -> row.<Vector>getAs("p").toArray()).toArray(double[][]::new),
                model.probabilities(DATA).toArray(),
                1e-6);
    }

    @Test
    void aSavedPipelineFindsItsColumnsByName() throws IOException {
        Table table = Table.of(
                NumberColumn.of("a.b", 1, 2, 3, 11, 12, 13),
                TextColumn.of("kind", "x", "x", "x", "y", "y", "y"),
                TextColumn.of("size", "small", "small", "small", "large", "large", "large"));
        Pipeline.of(Preparation.defaults().categorical("kind"))
                .then(NaiveBayes.ALGORITHM.estimator(NaiveBayes.ALGORITHM.defaults()), "size")
                .fit(table)
                .save(folder.resolve("sizes.latent"));
        Dataset<Row> data = Cluster.frame(
                "kind string, id int, `a.b` long",
                List.of(RowFactory.create("y", 1, 12L), RowFactory.create("x", 2, 2L)),
                2);
        LatentModel model =
                LatentModel.open(Cluster.spark(), folder.resolve("sizes.latent").toString());
        assertThat(Cluster.column(model.transform(data), "prediction")).containsExactly("large", "small");
    }

    @Test
    void aMethodWithNoDistributedFitFitsOnASampleAndIsAppliedToAll() {
        Dataset<Row> data = Cluster.vectors(DATA);
        LatentModel model = LatentEstimator.of("index").with("sample", 120).fit(data);
        assertThat(((IndexModel) ((PipelineModel) model.model()).last()).size()).isEqualTo(120);
        LatentModel tree =
                LatentEstimator.of("hclust").with("k", 3).with("sample", 60).fit(data);
        List<Integer> clusters = Cluster.column(tree.transform(data), "prediction");
        assertThat(Set.copyOf(clusters)).hasSize(3);
        assertThat(clusters.subList(3, 300)).isEqualTo(clusters.subList(0, 297));
    }

    @Test
    void aSentenceGetsTheMeanOfItsKnownWords() {
        Dataset<Row> sentences = Cluster.spark().range(200).selectExpr("array('cats', 'chase', 'mice') AS words");
        LatentModel model = LatentEstimator.of("word2vec")
                .with("sample", 100)
                .with("subsample", 0)
                .fit(sentences);
        WordVectors vectors = ((Word2VecModel) model.model()).vectors();
        Dataset<Row> asked = Cluster.spark()
                .sql("VALUES (array('cats', 'yaks', 'mice')), (array('yaks'))")
                .toDF("words");
        List<Vector> means = Cluster.column(model.transform(asked), "output");
        assertThat(means.get(0).apply(0))
                .isCloseTo((vectors.vector("cats")[0] + vectors.vector("mice")[0]) / 2, within(1e-9));
        assertThat(means.get(1)).isNull();
    }
}
