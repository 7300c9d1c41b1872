package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Parts;
import io.latent.parallel.Context;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * {@link Parts} that are the elements of an RDD. A reduction is one job. Results are merged by part, then by partition,
 * then up a fixed tree, so the bits do not depend on which executor runs what, or on how often.
 */
sealed class ClusterParts<P> implements Parts<P>, AutoCloseable permits ClusterShards {
    // The most results that any one machine receives at once.
    private static final int FAN_IN = 16;

    final JavaRDD<Parcel<P>> parts;

    private final List<JavaRDD<?>> caches;

    ClusterParts(JavaRDD<Parcel<P>> parts, List<JavaRDD<?>> caches) {
        this.parts = parts;
        this.caches = caches;
    }

    /** Takes parts that stay on the executors until this is closed: in memory if they all fit, and otherwise on disk too. */
    static <P> ClusterParts<P> cached(JavaRDD<Parcel<P>> parts) {
        int id = parts.persist(StorageLevel.MEMORY_ONLY()).id();
        boolean fit = false;
        try {
            // Spark caches a partition before it hands it over, and stops reading one that proves too large.
            fit = !parts.mapPartitionsWithIndex(
                            (partition, unread) ->
                                    List.of(isHere(id, partition)).iterator(),
                            false)
                    .collect()
                    .contains(false);
        } finally {
            if (!fit) {
                parts.unpersist(true);
            }
        }
        return fit ? new ClusterParts<>(parts, List.of(parts)) : spilt(parts);
    }

    private static boolean isHere(int rdd, int partition) {
        return SparkEnv.get()
                .blockManager()
                .getStatus(new RDDBlockId(rdd, partition))
                .isDefined();
    }

    /**
     * Keeps parts on disk as bytes, and in memory as far as they fit. When Spark spills objects, its stream holds on to the
     * last hundred, and that many parts would fill the memory that spilling is meant to free.
     */
    private static <P> ClusterParts<P> spilt(JavaRDD<Parcel<P>> parts) {
        JavaRDD<byte[]> onDisk = JavaRDD.fromRDD(
                        parts.map(Parcel::toBytes).rdd().retag(byte[].class),
                        scala.reflect.ClassTag.apply(byte[].class))
                .persist(StorageLevel.DISK_ONLY());
        JavaRDD<Parcel<P>> inMemory = onDisk.map(Parcel::<P>fromBytes).persist(StorageLevel.MEMORY_ONLY());
        return new ClusterParts<>(inMemory, List.of(inMemory, onDisk));
    }

    /** Returns the context of the task that is running: it has the task's cores, and stops when that is killed. */
    @SuppressWarnings("deprecation") // what replaces cpus() is in no Spark before 4.3
    static Context onExecutor() {
        TaskContext task = TaskContext.get();
        return Context.defaults().threads(task.cpus()).cancelWhen(task::isInterrupted);
    }

    /** Runs jobs. If an executor found the input at fault, that is thrown in place of Spark's account of the failure. */
    static <T> T unwrapping(Supplier<T> jobs) {
        try {
            return jobs.get();
        } catch (Exception failure) {
            for (Throwable cause = failure.getCause(); cause != null; cause = cause.getCause()) {
                if (cause instanceof InvalidInputException input) {
                    throw new InvalidInputException(String.valueOf(input.getMessage()), failure);
                }
            }
            throw failure;
        }
    }

    @Override
    public <R> R reduce(Step<P, R> step, Merge<R> merge, Context context) {
        context.checkCancelled();
        JavaRDD<Parcel<R>> results = map(step, context).parts.mapPartitions(each -> fold(each, merge));
        while (results.getNumPartitions() > FAN_IN) {
            results = mergeNeighbors(results, merge);
        }
        Iterator<Parcel<R>> total = fold(results.collect().iterator(), merge);
        if (!total.hasNext()) {
            throw new InvalidInputException("the data has no rows");
        }
        return total.next().value;
    }

    /** Merges the one result of each partition with those of its neighbours. */
    private static <R> JavaRDD<Parcel<R>> mergeNeighbors(JavaRDD<Parcel<R>> results, Merge<R> merge) {
        JavaRDD<Tuple2<Integer, Parcel<R>>> numbered = results.mapPartitionsWithIndex(
                (partition, each) -> each.hasNext()
                        ? List.of(new Tuple2<>(partition, each.next())).iterator()
                        : Collections.emptyIterator(),
                false);
        return JavaPairRDD.fromJavaRDD(numbered)
                .repartitionAndSortWithinPartitions(new Runs(results.getNumPartitions(), FAN_IN))
                .values()
                .mapPartitions(each -> fold(each, merge));
    }

    private static <R> Iterator<Parcel<R>> fold(Iterator<Parcel<R>> results, Merge<R> merge) {
        if (!results.hasNext()) {
            return results;
        }
        Parcel<R> total = results.next();
        results.forEachRemaining(next -> merge.into(total.value, next.value));
        return List.of(total).iterator();
    }

    @Override
    public <Q> ClusterParts<Q> map(Step<P, Q> step, Context context) {
        return new ClusterParts<>(parts.map(part -> new Parcel<>(step.on(part.value, onExecutor()))), List.of());
    }

    /** Returns the parts that a step makes of these, cached. It may make none of one. */
    <Q> ClusterParts<Q> repack(Step<P, List<Q>> step) {
        FlatMapFunction<Parcel<P>, Parcel<Q>> each = part ->
                step.on(part.value, onExecutor()).stream().map(Parcel::new).iterator();
        return cached(parts.flatMap(each));
    }

    @Override
    public Optional<P> whole() {
        return Optional.empty();
    }

    @Override
    public void close() {
        caches.forEach(cache -> cache.unpersist(false));
    }

    /** Sends each run of consecutive numbers to one partition. */
    private static final class Runs extends org.apache.spark.Partitioner {
        private final int numbers;
        private final int length;

        Runs(int numbers, int length) {
            this.numbers = numbers;
            this.length = length;
        }

        @Override
        public int numPartitions() {
            return (numbers + length - 1) / length;
        }

        @Override
        public int getPartition(Object number) {
            return (Integer) number / length;
        }
    }
}
