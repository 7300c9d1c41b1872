package io.latent.bench.spark;

import io.latent.decompose.PcaModel;
import io.latent.density.GaussianMixtureModel;
import io.latent.kmeans.KMeansModel;
import io.latent.spark.LatentEstimator;
import io.latent.spark.LatentModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.clustering.GaussianMixture;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times Latent's fits beside MLlib's, on the same cluster and the same Parquet files. A time is that of one call of fit,
 * with reading and packing. Each side first fits a twentieth of the data, untimed, so that both start warm.
 */
public final class MllibComparison {
    private static final double WARM_UP = 0.05;

    /** Fits, and returns a way to work out the quality once the clock has stopped. */
    private interface Fit extends Function<Dataset<Row>, DoubleSupplier> {}

    /** One comparison. Its data is made for a share of the full size. */
    private record Case(String name, String quality, DoubleFunction<Dataset<Row>> data, Fit latent, Fit mllib) {}

    private MllibComparison() {}

    public static void main(String[] names) throws IOException {
        SparkSession spark = SparkSession.builder()
                .master("local-cluster[2,1,5120]")
                .config("spark.executor.memory", "5g")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.master.rest.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.shuffle.partitions", 4)
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.cores.max", 2)
                .getOrCreate();
        System.out.println("MLlib's BLAS: "
                + dev.ludovic.netlib.blas.BLAS.getInstance().getClass().getSimpleName());
        for (Case each : List.of(kMeans(spark), mixture(spark), pca(spark), als(spark))) {
            if (names.length == 0 || List.of(names).contains(each.name)) {
                compare(each, stored(spark, each, WARM_UP), stored(spark, each, 1));
            }
        }
        spark.stop();
    }

    private static Dataset<Row> stored(SparkSession spark, Case each, double share) {
        Path folder = Path.of(System.getenv("SPARK_HOME"), "data", each.name + "-" + share);
        if (!Files.exists(folder.resolve("_SUCCESS"))) {
            each.data.apply(share).write().mode("overwrite").parquet(folder.toString());
        }
        return spark.read().parquet(folder.toString());
    }

    private static void compare(Case each, Dataset<Row> small, Dataset<Row> data) {
        double latent = time(each, "Latent", each.latent, small, data);
        double mllib = time(each, "MLlib", each.mllib, small, data);
        System.out.printf(Locale.ROOT, "%-7s ratio  %6.1f%n", each.name, mllib / latent);
    }

    private static double time(Case each, String side, Fit fit, Dataset<Row> small, Dataset<Row> data) {
        DoubleSupplier unused = fit.apply(small);
        long start = System.nanoTime();
        DoubleSupplier quality = fit.apply(data);
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                Locale.ROOT,
                "%-7s %-6s %6.1f s  %s %.6g%n",
                each.name,
                side,
                seconds,
                each.quality,
                quality.getAsDouble());
        return seconds;
    }

    private static Case kMeans(SparkSession spark) {
        return new Case(
                "kmeans",
                "inertia",
                share -> Inputs.blobs(spark, (long) (share * 500_000), 64, 300, 0.4),
                data -> {
                    LatentModel model = LatentEstimator.of("kmeans")
                            .with("k", 200)
                            .with("maxIterations", 20)
                            .fit(data);
                    return ((KMeansModel) model.model())::inertia;
                },
                data -> new KMeans().setK(200).setMaxIter(20).fit(data).summary()::trainingCost);
    }

    private static Case mixture(SparkSession spark) {
        return new Case(
                "gmm",
                "log-likelihood",
                share -> Inputs.blobs(spark, (long) (share * 200_000), 32, 10, 0.3),
                data -> {
                    LatentModel model = LatentEstimator.of("gmm")
                            .with("k", 10)
                            .with("maxIterations", 15)
                            .fit(data);
                    return ((GaussianMixtureModel) model.model())::logLikelihood;
                },
                data -> {
                    var model = new GaussianMixture().setK(10).setMaxIter(15).fit(data);
                    return () -> model.summary().logLikelihood() / data.count();
                });
    }

    private static Case pca(SparkSession spark) {
        return new Case(
                "pca",
                "share of variance",
                share -> Inputs.blobs(spark, (long) (share * 100_000), 1024, 100, 0.5),
                data -> {
                    PcaModel model = (PcaModel)
                            LatentEstimator.of("pca").with("k", 50).fit(data).model();
                    return () -> Arrays.stream(model.varianceShares()).sum();
                },
                data -> {
                    var model = new PCA().setInputCol("features").setK(50).fit(data);
                    return () ->
                            Arrays.stream(model.explainedVariance().values()).sum();
                });
    }

    private static Case als(SparkSession spark) {
        int users = 40_000;
        int items = 8_000;
        return new Case(
                "als",
                "held-out RMSE",
                share -> Inputs.ratings(
                        spark, 0, (long) (share * 4_000_000), (int) (share * users), (int) (share * items)),
                data -> {
                    Transformer model = LatentEstimator.of("als")
                            .with("k", 64)
                            .with("maxIterations", 10)
                            .fit(data);
                    return () -> error(model, Inputs.ratings(spark, 4_000_000, 4_100_000, users, items));
                },
                data -> {
                    // One block a core, which moves the fewest factors.
                    Transformer model =
                            new ALS().setRank(64).setMaxIter(10).setNumBlocks(2).fit(data);
                    return () -> error(model, Inputs.ratings(spark, 4_000_000, 4_100_000, users, items));
                });
    }

    private static double error(Transformer model, Dataset<Row> heldOut) {
        return new RegressionEvaluator().setLabelCol("rating").evaluate(model.transform(heldOut));
    }
}
