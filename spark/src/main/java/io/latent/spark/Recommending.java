package io.latent.spark;

import io.latent.data.Ratings;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.recommend.Recommendation;
import io.latent.recommend.Recommender;
import io.latent.recommend.Top;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Applies a recommender to DataFrames. */
record Recommending(Learnt learnt, Options options) {
    private static final int USERS_PER_TASK = 20_000;
    private static final int BATCH = 1 << 16;
    private static final int RATINGS_PER_GROUP = 1 << 19;

    /** Work on a batch of rows, with a model that knows their users. */
    @FunctionalInterface
    interface Step extends Serializable {
        List<Row> on(Recommender model, List<Row> rows, Context context);
    }

    /** Adds a prediction to each row: null where the user or the item is. */
    Dataset<Row> predict(Dataset<Row> data, StructType extended) {
        int user = data.schema().fieldIndex(options.get(RatingsKind.USER));
        int item = data.schema().fieldIndex(options.get(RatingsKind.ITEM));
        return apply(data, user, extended, (model, rows, context) -> {
            Ratings.Builder pairs = Ratings.builder();
            int[] places = new int[rows.size()];
            int count = 0;
            for (int row = 0; row < places.length; row++) {
                String userId = Packer.text(rows.get(row).get(user));
                String itemId = Packer.text(rows.get(row).get(item));
                places[row] = userId.isEmpty() || itemId.isEmpty() ? -1 : count++;
                if (places[row] >= 0) {
                    pairs.add(userId, itemId);
                }
            }
            double[] predictions = count == 0 ? new double[0] : model.predict(pairs.build(), context);
            List<IntFunction<@Nullable Object>> cells = List.of(place -> predictions[place]);
            return IntStream.range(0, places.length)
                    .mapToObj(row -> ResultColumn.extend(rows.get(row), cells, places[row]))
                    .toList();
        });
    }

    Dataset<Row> forUsers(Dataset<Row> data, int count) {
        String name = options.get(RatingsKind.USER);
        Frames.requirePlain(data.schema(), name);
        Top.of(count);
        Dataset<Row> users = Frames.select(data, List.of(name))
                .where(Frames.column(name).isNotNull())
                .distinct();
        return apply(
                users,
                0,
                listSchema(),
                (model, rows, context) -> lists(
                        model, rows.stream().map(row -> Packer.text(row.get(0))).toList(), count, context));
    }

    Dataset<Row> forAllUsers(SparkSession spark, int count) {
        Top.of(count);
        if (learnt instanceof Factorization shared) {
            Broadcast<Parcel<ShippedModel>> items = shared.items().broadcast(spark);
            Frames.Cutter byHistory =
                    rows -> Frames.batches(rows, row -> row.getSeq(1).size(), RATINGS_PER_GROUP, (row, next) -> false);
            return Frames.mapBatches(shared.users(), byHistory, listSchema(), (rows, context) -> {
                Recommender model = Factorization.of(items.value().value.get(), rows);
                return lists(model, model.users().names(), count, context);
            });
        }
        int users = ((Recommender) learnt.common()).users().size();
        int tasks = Math.max(spark.sparkContext().defaultParallelism(), users / USERS_PER_TASK);
        Broadcast<Parcel<ShippedModel>> shipped = ((Learnt.Whole) learnt).broadcast(spark);
        return Frames.mapBatches(
                spark.range(0, users, 1, tasks).toDF(), Recommending::cut, listSchema(), (rows, context) -> {
                    Recommender model = (Recommender) shipped.value().value.get();
                    return lists(
                            model,
                            rows.stream()
                                    .map(row -> model.users().name((int) row.getLong(0)))
                                    .toList(),
                            count,
                            context);
                });
    }

    private Dataset<Row> apply(Dataset<Row> data, int userColumn, StructType schema, Step step) {
        if (learnt instanceof Factorization shared) {
            return besideTheirUsers(shared, data, userColumn, schema, step);
        }
        Broadcast<Parcel<ShippedModel>> shipped = ((Learnt.Whole) learnt).broadcast(data.sparkSession());
        return Frames.mapBatches(
                data,
                Recommending::cut,
                schema,
                (rows, context) -> step.on((Recommender) shipped.value().value.get(), rows, context));
    }

    /** Deals the rows and the model's users into the same groups, and works on each group with a model of its users. */
    private static Dataset<Row> besideTheirUsers(
            Factorization shared, Dataset<Row> data, int userColumn, StructType schema, Step step) {
        Broadcast<Parcel<ShippedModel>> items = shared.items().broadcast(data.sparkSession());
        int groups = (int) (shared.pairs() / RATINGS_PER_GROUP)
                + 4 * data.sparkSession().sparkContext().defaultParallelism();
        org.apache.spark.api.java.function.CoGroupFunction<Integer, Row, Row, Row> each = (group, rows, users) -> {
            List<Row> known = new ArrayList<>();
            users.forEachRemaining(known::add);
            Recommender model = Factorization.of(items.value().value.get(), known);
            return Frames.flatten(cut(rows), (batch, context) -> step.on(model, batch, context));
        };
        return Frames.withMetadata(
                dealt(data, userColumn, groups).cogroup(dealt(shared.users(), 0, groups), each, Encoders.row(schema)),
                schema);
    }

    private static org.apache.spark.sql.KeyValueGroupedDataset<Integer, Row> dealt(
            Dataset<Row> data, int userColumn, int groups) {
        org.apache.spark.api.java.function.MapFunction<Row, Integer> group =
                row -> Math.floorMod(Packer.text(row.get(userColumn)).hashCode(), groups);
        return data.groupByKey(group, Encoders.INT());
    }

    private static Iterator<List<Row>> cut(Iterator<Row> rows) {
        return Frames.batches(rows, row -> 1, BATCH, (row, next) -> false);
    }

    private StructType listSchema() {
        StructType entry = new StructType().add("item", DataTypes.StringType).add("score", DataTypes.DoubleType);
        return new StructType()
                .add(options.get(RatingsKind.USER), DataTypes.StringType)
                .add("recommendations", DataTypes.createArrayType(entry));
    }

    private static List<Row> lists(Recommender model, List<String> users, int count, Context context) {
        List<List<Recommendation>> lists = model.recommend(users, Top.of(count), context);
        List<Row> rows = new ArrayList<>();
        for (int user = 0; user < users.size(); user++) {
            rows.add(RowFactory.create(
                    users.get(user),
                    lists.get(user).stream()
                            .map(entry -> RowFactory.create(entry.item(), entry.score()))
                            .toArray(Row[]::new)));
        }
        return rows;
    }
}
