package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Shards;
import io.latent.model.Estimator;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.recommend.internal.ShardedAls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** One fit on a DataFrame's ratings. */
final class RatingsFit {
    // A shard is built in one task's memory, at about 80 bytes a rating.
    private static final int RATINGS_PER_SHARD = 2_500_000;
    private static final String ARRIVAL = "arrival";

    private final Options options;
    private final Dataset<Row> data;

    /** Takes the user, the item and any rating and time, under those names. */
    RatingsFit(Options options, Dataset<Row> all) {
        this.options = options;
        List<Column> columns = new ArrayList<>();
        columns.add(Frames.column(options.get(RatingsKind.USER)).as("user"));
        columns.add(Frames.column(options.get(RatingsKind.ITEM)).as("item"));
        if (!options.get(RatingsKind.RATING).isEmpty()) {
            columns.add(Frames.column(options.get(RatingsKind.RATING))
                    .cast("double")
                    .as("rating"));
        }
        if (!options.get(RatingsKind.TIME).isEmpty()) {
            Column time = Frames.column(options.get(RatingsKind.TIME));
            boolean seconds = Frames.typeOf(all.schema(), options.get(RatingsKind.TIME)) instanceof NumericType;
            columns.add((seconds ? time : time.cast("timestamp")).cast("double").as("time"));
        }
        data = all.select(columns.toArray(Column[]::new));
    }

    Learnt onExecutors(Distributable<Shards<Ratings>, ShardedAls> estimator) {
        long count = data.count();
        requireSome(count);
        int cores = data.sparkSession().sparkContext().defaultParallelism();
        int waves = (int) ((count - 1) / ((long) RATINGS_PER_SHARD * cores) + 1);
        List<String> names = List.of(data.columns());
        // A shuffle brings rows in any order. Their order decides which repeat stands, and how ids are numbered.
        JavaRDD<Parcel<Ratings>> shards = data.withColumn(ARRIVAL, functions.monotonically_increasing_id())
                .repartition(waves * cores, functions.col("user"))
                .sortWithinPartitions(ARRIVAL)
                .drop(ARRIVAL)
                .javaRDD()
                .mapPartitions(
                        rows -> List.of(new Parcel<>(ratings(rows, names))).iterator());
        try (Shards<Ratings> ratings = new ClusterShards<>(shards)) {
            return Factorization.of(estimator.fitParts(ratings, Context.defaults()), data.sparkSession());
        }
    }

    /** Fits on the driver, on all the rows of so many users. */
    Learnt onSample(int users, Estimator<Ratings, ?, ?> estimator) {
        List<Row> rows = Frames.sampleGroups(data, "user", users, options.get(Options.SEED))
                .collectAsList();
        requireSome(rows.size());
        return new Learnt.Whole(estimator.fit(ratings(rows.iterator(), List.of(data.columns()))));
    }

    private static void requireSome(long ratings) {
        if (ratings == 0) {
            throw new InvalidInputException("there are no ratings to learn from");
        }
    }

    private static Ratings ratings(Iterator<Row> rows, List<String> names) {
        List<List<String>> ids = List.of(new ArrayList<>(), new ArrayList<>());
        List<DoubleStream.Builder> numbers =
                names.stream().skip(2).map(name -> DoubleStream.builder()).toList();
        // One text for each id, however often it comes.
        Map<@Nullable Object, String> texts = new HashMap<>();
        rows.forEachRemaining(row -> {
            for (int column = 0; column < 2; column++) {
                ids.get(column).add(texts.computeIfAbsent(row.get(column), Packer::text));
            }
            for (int column = 0; column < numbers.size(); column++) {
                numbers.get(column).add(Features.number(row.get(2 + column)));
            }
        });
        List<io.latent.data.Column> columns = new ArrayList<>();
        for (String name : names) {
            int column = columns.size();
            columns.add(
                    column < 2
                            ? new TextColumn(name, ids.get(column))
                            : NumberColumn.of(
                                    name, numbers.get(column - 2).build().toArray()));
        }
        return Ratings.of(Table.of(columns).from(Packer.SOMEWHERE));
    }
}
