package io.latent.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Matrix;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The cluster that all tests share: two small executor processes, on loopback. It starts when it is first asked for. */
public final class Cluster implements BeforeAllCallback {
    static final int EXECUTOR_MEGABYTES = 600;

    private static SparkSession spark;

    /** Stops the cluster after the last test. Left to the JVM's exit, its master would keep replacing the executors. */
    @Override
    public void beforeAll(ExtensionContext tests) {
        AutoCloseable stopper = () -> Optional.ofNullable(spark).ifPresent(SparkSession::stop);
        tests.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Cluster.class, stopper);
    }

    public static synchronized SparkSession spark() {
        if (spark == null) {
            spark = SparkSession.builder().config(configuration()).getOrCreate();
            awaitExecutors();
        }
        return spark;
    }

    private static SparkConf configuration() {
        // Executors are started from a home folder. It can be empty, as they get this JVM's class path.
        Path home = Path.of(System.getenv("SPARK_HOME"));
        try {
            Files.createDirectories(home.resolve("jars"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new SparkConf()
                .setMaster("local-cluster[2,1," + EXECUTOR_MEGABYTES + "]")
                .setAppName("Latent's tests")
                .set("spark.executor.memory", EXECUTOR_MEGABYTES + "m")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .set("spark.executor.extraJavaOptions", "-XX:+UseSerialGC")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.master.rest.enabled", "false")
                .set("spark.sql.shuffle.partitions", "3")
                .set("spark.sql.adaptive.enabled", "false")
                .set("spark.sql.warehouse.dir", home.resolve("warehouse").toString());
    }

    static JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(spark().sparkContext());
    }

    /** Waits until both executors take tasks, and returns their process ids. */
    static Set<Long> awaitExecutors() {
        Set<Long> processes = new TreeSet<>();
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
        while (processes.size() < 2) {
            assertThat(System.nanoTime()).as("both executors start").isLessThan(deadline);
            processes.addAll(context()
                    .parallelize(List.of(1, 2), 2)
                    .map(task -> {
                        Thread.sleep(300);
                        return ProcessHandle.current().pid();
                    })
                    .collect());
        }
        return processes;
    }

    /** Returns rows in their order, in so many partitions. */
    static Dataset<Row> frame(String schema, List<Row> rows, int partitions) {
        return frame(StructType.fromDDL(schema), rows, partitions);
    }

    static Dataset<Row> frame(StructType schema, List<Row> rows, int partitions) {
        return spark().createDataFrame(context().parallelize(rows, partitions), schema);
    }

    /** Returns a matrix as a column of vectors named "features", in three partitions. */
    static Dataset<Row> vectors(Matrix matrix) {
        return vectors(matrix, 3);
    }

    static Dataset<Row> vectors(Matrix matrix, int partitions) {
        return frame(
                new StructType().add("features", SQLDataTypes.VectorType()),
                Arrays.stream(matrix.toArray())
                        .map(row -> RowFactory.create(Vectors.dense(row).compressed()))
                        .toList(),
                partitions);
    }

    static <T> List<T> column(Dataset<Row> data, String name) {
        return data.select(name).collectAsList().stream()
                .map(row -> row.<T>getAs(0))
                .toList();
    }
}
