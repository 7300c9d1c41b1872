package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/** Rows of a user, an item, and perhaps a rating and a time. Ids of any type are taken as text. */
record RatingsKind() implements InputKind {
    static final Option<String> USER =
            Option.of("user-col", OptionType.TEXT, "Column of users").byDefault("user");
    static final Option<String> ITEM =
            Option.of("item-col", OptionType.TEXT, "Column of items").byDefault("item");
    static final Option<String> RATING = Option.of(
                    "rating-col", OptionType.TEXT, "Column of ratings or counts; if empty, each row counts once")
            .byDefault("rating");
    static final Option<String> TIME = Option.of(
                    "time-col", OptionType.TEXT, "Column of times, by which the latest rating of a pair is known")
            .byDefault("");

    @Override
    public List<Option<?>> options() {
        return List.of(USER, ITEM, RATING, TIME, ResultColumn.optionOf(Output.PREDICT));
    }

    @Override
    public void requireFittable(Stage stage, Options options, StructType schema) {
        requireIds(options, schema);
        if (!options.get(RATING).isEmpty()) {
            Frames.requireNumbers(schema, options.get(RATING));
        }
        if (!options.get(TIME).isEmpty()) {
            Frames.require(
                    schema,
                    options.get(TIME),
                    type -> type instanceof NumericType || isTime(type),
                    "times or Unix seconds");
        }
    }

    private static boolean isTime(DataType type) {
        return List.of(DataTypes.TimestampType, DataTypes.TimestampNTZType, DataTypes.DateType)
                .contains(type);
    }

    @Override
    public void requireApplicable(Model model, Options options, StructType schema) {
        requireIds(options, schema);
    }

    private static void requireIds(Options options, StructType schema) {
        Frames.requirePlain(schema, options.get(USER));
        Frames.requirePlain(schema, options.get(ITEM));
    }

    @Override
    public List<ResultColumn> results(Stage stage, Options options) {
        return ResultColumn.chosen(options, List.of(Output.PREDICT), DataTypes.DoubleType);
    }

    @Override
    public Learnt fit(Stage stage, Options options, Dataset<Row> data) {
        Dataset<Row> sample = Frames.sampleGroups(
                columns(options, data), "user", options.get(Stage.SAMPLE), options.get(Options.SEED));
        List<Row> rows = sample.collectAsList();
        if (rows.isEmpty()) {
            throw new InvalidInputException("there are no ratings to learn from");
        }
        Packer packer = Packer.ofColumns(sample.schema(), List.of(sample.columns()), List.of("user", "item"));
        return new Learnt.Whole(stage.estimator(Ratings.class, options).fit(Ratings.of(packer.table(rows))));
    }

    /** Returns the user, the item and any rating and time, under those names. */
    private static Dataset<Row> columns(Options options, Dataset<Row> data) {
        List<org.apache.spark.sql.Column> columns = new ArrayList<>();
        columns.add(Frames.column(options.get(USER)).as("user"));
        columns.add(Frames.column(options.get(ITEM)).as("item"));
        if (!options.get(RATING).isEmpty()) {
            columns.add(Frames.column(options.get(RATING)).cast("double").as("rating"));
        }
        if (!options.get(TIME).isEmpty()) {
            org.apache.spark.sql.Column time = Frames.column(options.get(TIME));
            boolean typed = isTime(Frames.typeOf(data.schema(), options.get(TIME)));
            columns.add((typed ? time.cast("timestamp") : time).cast("double").as("time"));
        }
        return data.select(columns.toArray(org.apache.spark.sql.Column[]::new));
    }

    @Override
    public Dataset<Row> apply(Learnt learnt, Options options, List<ResultColumn> results, Dataset<Row> data) {
        return new Recommending(learnt, options).predict(data, ResultColumn.appended(data.schema(), results));
    }
}
