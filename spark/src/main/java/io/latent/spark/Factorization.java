package io.latent.spark;

import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.model.Model;
import io.latent.recommend.AlsModel;
import io.latent.recommend.internal.AlsUser;
import io.latent.recommend.internal.ShardedAls;
import io.latent.recommend.internal.SparseRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * An ALS model whose users stay on the executors. The model of the items goes to each executor, where a batch of users
 * makes it an ordinary model of those.
 *
 * @param users a row for each user, as {@link #USERS} has it
 */
record Factorization(Learnt.Whole items, Dataset<Row> users) implements Learnt {
    private static final StructType USERS =
            StructType.fromDDL("id string, items array<int>, cells array<float>, factors array<float>, bias float");
    private static final String FOLDER = "users";

    static Factorization of(ShardedAls fitted, SparkSession spark) {
        JavaRDD<Row> rows = ((ClusterShards<List<AlsUser>>) fitted.users())
                .parts.flatMap(
                        shard -> shard.value.stream().map(Factorization::row).iterator());
        return new Factorization(new Learnt.Whole(fitted.common()), spark.createDataFrame(rows, USERS));
    }

    /** Returns what a folder holds: the model alone, unless there are users beside it. */
    static Learnt read(Learnt.Whole model, String folder, SparkSession spark) throws IOException {
        Path users = new Path(folder, FOLDER);
        return users.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(users)
                ? new Factorization(model, spark.read().schema(USERS).parquet(users.toString()))
                : model;
    }

    private static Row row(AlsUser user) {
        return RowFactory.create(
                user.id(), user.history().columns(), user.history().cells(), user.factors(), user.bias());
    }

    /** Returns the model of the users in some rows. */
    static AlsModel of(Model items, List<Row> users) {
        return ((AlsModel) items)
                .withUsers(users.stream().map(Factorization::user).toList());
    }

    private static AlsUser user(Row row) {
        int[] items = row.<Integer>getList(1).stream().mapToInt(item -> item).toArray();
        return new AlsUser(row.getString(0), new SparseRow(items, floats(row, 2)), floats(row, 3), row.getFloat(4));
    }

    private static float[] floats(Row row, int column) {
        List<Float> boxed = row.getList(column);
        float[] floats = new float[boxed.size()];
        for (int place = 0; place < floats.length; place++) {
            floats[place] = boxed.get(place);
        }
        return floats;
    }

    /** Returns the number of ratings that the fit used. */
    long pairs() {
        return ((Number) Objects.requireNonNull(figures().get("pairs"))).longValue();
    }

    @Override
    public Model common() {
        return items.common();
    }

    @Override
    public Model gather() {
        Memory.require(24.0 * pairs(), "gathering a model of " + Words.count(pairs(), "rating"));
        List<AlsUser> all = new ArrayList<>();
        users.javaRDD()
                .map(row -> new Parcel<>(user(row)))
                .toLocalIterator()
                .forEachRemaining(user -> all.add(user.value));
        return ((AlsModel) common()).withUsers(all);
    }

    @Override
    public void write(String folder, SparkSession spark) throws IOException {
        items.write(folder, spark);
        users.write().parquet(new Path(folder, FOLDER).toString());
    }
}
