package io.latent.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.density.GaussianMixture;
import io.latent.kernels.Backend;
import io.latent.kmeans.KMeans;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import scala.jdk.javaapi.CollectionConverters;

/** What happens on the executors. */
@ExtendWith(Cluster.class)
class ExecutorsTest {
    private static LatentModel fitHeardBy(SparkListener listener, LatentEstimator estimator, Dataset<Row> data)
            throws Exception {
        Cluster.spark().sparkContext().addSparkListener(listener);
        try {
            return estimator.fit(data);
        } finally {
            Cluster.spark().sparkContext().listenerBus().waitUntilEmpty();
            Cluster.spark().sparkContext().removeSparkListener(listener);
        }
    }

    @Test
    void theyRunTheSameKernelsAsTheDriverWhichAreSimdWhereTheProcessorAllows() {
        LatentEstimator.of(KMeans.of(3)).fit(Cluster.vectors(Samples.blobs(600, 8, 3, 9, 1), 8));
        // A kernel's class is loaded when it is first run, and this job runs none.
        List<String> loaded = Cluster.context()
                .parallelize(List.of(1, 2), 2)
                .map(task -> {
                    Method find = ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class);
                    find.setAccessible(true);
                    return find.invoke(Backend.class.getClassLoader(), "io.latent.kernels.SimdDistances") + " "
                            + Backend.describe();
                })
                .collect();
        String kernel = Backend.isSimd() ? "class io.latent.kernels.SimdDistances " : "null ";
        assertThat(loaded).containsExactly(kernel + Backend.describe(), kernel + Backend.describe());
        assertThat(Backend.describe()).doesNotContain("add-modules");
    }

    @Test
    void killingOneInMidFitChangesNoBit() throws Exception {
        Dataset<Row> data = Cluster.vectors(Samples.blobs(4000, 12, 3, 2, 2), 4);
        LatentEstimator mixture = LatentEstimator.of(
                GaussianMixture.of(3).restarts(1).tolerance(0).maxIterations(25));
        byte[] undisturbed = Samples.bytes(mixture.fit(data).model());
        long process = Cluster.awaitExecutors().iterator().next();
        ProcessHandle victim = ProcessHandle.current()
                .descendants()
                .filter(child -> child.pid() == process)
                .findAny()
                .orElseThrow();
        AtomicInteger jobs = new AtomicInteger();
        AtomicInteger jobsWithoutIt = new AtomicInteger();
        SparkListener killer = new SparkListener() {
            @Override
            public void onJobEnd(SparkListenerJobEnd job) {
                if (jobs.incrementAndGet() == 20) {
                    victim.destroyForcibly();
                }
                jobsWithoutIt.addAndGet(victim.isAlive() ? 0 : 1);
            }
        };
        assertThat(Samples.bytes(fitHeardBy(killer, mixture, data).model())).isEqualTo(undisturbed);
        assertThat(jobsWithoutIt).hasValueGreaterThan(3);
        assertThat(Cluster.awaitExecutors()).doesNotContain(process);
    }

    @Test
    void dataLargerThanTheirMemorySpillsAndNeverReachesTheDriver() throws Exception {
        long rows = ((2L * Cluster.EXECUTOR_MEGABYTES + 50) << 20) / (64 * Double.BYTES);
        StructType schema = new StructType().add("features", SQLDataTypes.VectorType());
        MapPartitionsFunction<Long, Row> generate = ids ->
                CollectionConverters.asJava(CollectionConverters.asScala(ids).map(id -> {
                    double[] cells = new double[64];
                    Arrays.fill(cells, id % 2 + 0.1);
                    return RowFactory.create(Vectors.dense(cells));
                }));
        Dataset<Row> data = Cluster.spark().range(0, rows, 1, 2).mapPartitions(generate, Encoders.row(schema));
        Set<StorageLevel> levels = ConcurrentHashMap.newKeySet();
        AtomicLong toDriver = new AtomicLong();
        SparkListener meter = new SparkListener() {
            @Override
            public void onBlockUpdated(SparkListenerBlockUpdated block) {
                if (block.blockUpdatedInfo().blockId().isRDD()
                        && block.blockUpdatedInfo().storageLevel().isValid()) {
                    levels.add(block.blockUpdatedInfo().storageLevel());
                }
            }

            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                toDriver.addAndGet(task.taskMetrics().resultSize());
            }
        };
        Set<Long> before = Cluster.awaitExecutors();
        PcaModel model = (PcaModel)
                fitHeardBy(meter, LatentEstimator.of(Pca.of(1)), data).model();
        assertThat(model.mean()[63]).isCloseTo(0.6, within(1e-6));
        assertThat(model.variances()[0]).isCloseTo(64 * 0.25, within(1e-3));
        assertThat(levels).containsExactly(StorageLevel.DISK_ONLY());
        assertThat(toDriver).hasValueLessThan(1 << 20);
        assertThat(Cluster.awaitExecutors()).isEqualTo(before);
    }
}
