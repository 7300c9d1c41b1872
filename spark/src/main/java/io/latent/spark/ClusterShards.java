package io.latent.spark;

import io.latent.data.internal.Parts;
import io.latent.data.internal.Shards;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** {@link Shards} that are the partitions of a cached RDD, one in each. Letters go through a shuffle. */
final class ClusterShards<P> extends ClusterParts<P> implements Shards<P> {
    /** Takes an RDD with one element in each partition. */
    ClusterShards(JavaRDD<Parcel<P>> shards) {
        super(shards, List.of(shards.persist(StorageLevel.MEMORY_AND_DISK())));
    }

    @Override
    public int count() {
        return parts.getNumPartitions();
    }

    @Override
    public <Q> Shards<Q> keep(NumberedStep<P, Q> step) {
        return new ClusterShards<>(numbered()
                .map(shard -> new Parcel<>(step.on(shard._1(), shard._2().value, onExecutor()))));
    }

    @Override
    public <M, Q> Shards<Q> receive(List<Parts<List<Letter<M>>>> outboxes, Receiver<P, M, Q> receiver) {
        // A hash of a small number is that number.
        JavaRDD<Parcel<Letter<M>>> post = outboxes.stream()
                .map(outbox -> ((ClusterParts<List<Letter<M>>>) outbox).parts)
                .reduce(JavaRDD::union)
                .orElseThrow()
                .flatMapToPair(letters -> letters.value.stream()
                        .map(letter -> new Tuple2<>(letter.to(), new Parcel<>(letter)))
                        .iterator())
                .partitionBy(new HashPartitioner(count()))
                .values();
        return new ClusterShards<>(numbered().zipPartitions(post, (shard, letters) -> {
            List<Letter<M>> all = new ArrayList<>();
            letters.forEachRemaining(letter -> all.add(letter.value));
            List<M> contents = all.stream()
                    .sorted(Comparator.comparingInt(Letter::rank))
                    .map(Letter::content)
                    .toList();
            Tuple2<Integer, Parcel<P>> own = only(shard);
            return List.of(new Parcel<>(receiver.on(own._1(), own._2().value, contents, onExecutor())))
                    .iterator();
        }));
    }

    private JavaRDD<Tuple2<Integer, Parcel<P>>> numbered() {
        return parts.mapPartitionsWithIndex(
                (number, shard) -> List.of(new Tuple2<>(number, only(shard))).iterator(), false);
    }

    /** Reads to the end, which is when Spark lets go of a cached partition. */
    private static <T> T only(Iterator<T> one) {
        T element = one.next();
        if (one.hasNext()) {
            throw new IllegalStateException("a partition holds two shards");
        }
        return element;
    }
}
