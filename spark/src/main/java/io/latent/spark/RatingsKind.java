package io.latent.spark;

import io.latent.data.Ratings;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import java.util.List;
import java.util.Optional;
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
        RatingsFit fit = new RatingsFit(options, data);
        Optional<Integer> sample = options.find(Stage.SAMPLE);
        return sample.isPresent()
                ? fit.onSample(sample.get(), stage.estimator(Ratings.class, options))
                : fit.onExecutors(stage.distributed(options));
    }

    @Override
    public Dataset<Row> apply(Learnt learnt, Options options, List<ResultColumn> results, Dataset<Row> data) {
        return new Recommending(learnt, options).predict(data, ResultColumn.appended(data.schema(), results));
    }
}
