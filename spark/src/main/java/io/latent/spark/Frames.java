package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** What every kind of input does with a DataFrame. */
final class Frames {
    private Frames() {}

    /** Work on a batch of rows, on an executor. */
    @FunctionalInterface
    interface BatchStep extends Serializable {
        List<Row> on(List<Row> rows, Context context);
    }

    /** Cuts a partition's rows into batches. */
    @FunctionalInterface
    interface Cutter extends Serializable {
        Iterator<List<Row>> cut(Iterator<Row> rows);
    }

    /** Makes a part of a batch of rows, on an executor. No other batch has the same id. */
    @FunctionalInterface
    interface Packing<P> extends Serializable {
        P of(long id, List<Row> rows);
    }

    /** Returns a column's place, or throws with the names that there are. */
    static int indexOf(StructType schema, String name) {
        int place = List.of(schema.fieldNames()).indexOf(name);
        if (place < 0) {
            throw InvalidInputException.of(
                    "there is no column '%s'. The columns are %s", name, Words.list(List.of(schema.fieldNames())));
        }
        return place;
    }

    static DataType typeOf(StructType schema, String name) {
        return schema.fields()[indexOf(schema, name)].dataType();
    }

    /** Throws unless a column is there, and has a type that passes the test. */
    static void require(StructType schema, String name, Predicate<DataType> test, String wanted) {
        if (!test.test(typeOf(schema, name))) {
            throw InvalidInputException.of(
                    "column '%s' must hold %s, not %s",
                    name, wanted, typeOf(schema, name).simpleString());
        }
    }

    static void requireNumbers(StructType schema, String name) {
        require(schema, name, NumericType.class::isInstance, "numbers");
    }

    static void requirePlain(StructType schema, String name) {
        require(
                schema,
                name,
                type -> type instanceof org.apache.spark.sql.types.AtomicType && !type.equals(DataTypes.BinaryType),
                "numbers, text or times");
    }

    /** Returns the column of exactly this name, which may have dots in it. */
    static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    static Dataset<Row> select(Dataset<Row> data, Collection<String> names) {
        return data.select(names.stream().distinct().map(Frames::column).toArray(Column[]::new));
    }

    /** Returns all the rows of so many of a column's values, drawn at random. */
    static Dataset<Row> sampleGroups(Dataset<Row> data, String key, int count, long seed) {
        Dataset<Row> keys = data.select(column(key))
                .distinct()
                .orderBy(functions.xxhash64(column(key), functions.lit(seed)), column(key))
                .limit(count);
        return select(data.join(keys, new String[] {key}, "left_semi"), List.of(data.columns()));
    }

    /** Cuts rows into batches. One ends once its size reaches the limit, but never between two rows that belong together. */
    static Iterator<List<Row>> batches(
            Iterator<Row> rows, ToIntFunction<Row> size, int limit, BiPredicate<Row, Row> together) {
        return new Iterator<>() {
            private @Nullable Row next = pull();

            private @Nullable Row pull() {
                return rows.hasNext() ? rows.next() : null;
            }

            @Override
            public boolean hasNext() {
                return next != null;
            }

            @Override
            public List<Row> next() {
                List<Row> batch = new ArrayList<>();
                for (long total = 0;
                        next != null && (total < limit || together.test(batch.get(batch.size() - 1), next));
                        next = pull()) {
                    total += size.applyAsInt(next);
                    batch.add(next);
                }
                if (batch.isEmpty()) {
                    throw new NoSuchElementException();
                }
                return batch;
            }
        };
    }

    /** Packs each batch of rows into a part, which the executors cache. An empty partition has none. */
    static <P> ClusterParts<P> pack(JavaRDD<Row> rows, Cutter cutter, Packing<P> packing) {
        return ClusterParts.cached(rows.mapPartitionsWithIndex(
                (partition, each) -> {
                    AtomicLong id = new AtomicLong((long) partition << 32);
                    return CollectionConverters.asJava(CollectionConverters.asScala(cutter.cut(each))
                            .map(batch -> new Parcel<>(packing.of(id.getAndIncrement(), batch))));
                },
                false));
    }

    /** Returns the rows that a step makes of each batch. */
    static Dataset<Row> mapBatches(Dataset<Row> data, Cutter cutter, StructType schema, BatchStep step) {
        MapPartitionsFunction<Row, Row> each = rows -> flatten(cutter.cut(rows), step);
        return withMetadata(data.mapPartitions(each, Encoders.row(schema)), schema);
    }

    /** Returns the rows that a step makes of some batches, and holds one batch at a time. */
    static Iterator<Row> flatten(Iterator<List<Row>> batches, BatchStep step) {
        return CollectionConverters.asJava(CollectionConverters.asScala(batches)
                .<Row>flatMap(batch -> CollectionConverters.asScala(step.on(batch, ClusterParts.onExecutor()))));
    }

    /** Gives back what an encoder drops of each column, and later stages of a pipeline may need. */
    static Dataset<Row> withMetadata(Dataset<Row> data, StructType schema) {
        return data.select(Arrays.stream(schema.fields())
                .map(field -> column(field.name()).as(field.name(), field.metadata()))
                .toArray(Column[]::new));
    }
}
