package io.latent.spark;

import io.latent.data.internal.Doubles;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.text.Corpus;
import io.latent.text.Word2VecModel;
import io.latent.text.WordVectors;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Sentences, each an array of words, as Spark's Tokenizer gives them. A sentence's result is the mean of its known words' vectors. */
record WordsKind() implements InputKind {
    static final Option<String> WORDS =
            Option.of("words-col", OptionType.TEXT, "Column of arrays of words").byDefault("words");

    @Override
    public List<Option<?>> options() {
        return List.of(WORDS, ResultColumn.optionOf(Output.TRANSFORM));
    }

    @Override
    public void requireFittable(Stage stage, Options options, StructType schema) {
        requireWords(options, schema);
    }

    @Override
    public void requireApplicable(Model model, Options options, StructType schema) {
        requireWords(options, schema);
    }

    private static void requireWords(Options options, StructType schema) {
        Frames.require(
                schema,
                options.get(WORDS),
                type -> type instanceof ArrayType array && array.elementType() instanceof StringType,
                "arrays of words");
    }

    @Override
    public List<ResultColumn> results(Stage stage, Options options) {
        return ResultColumn.chosen(options, List.of(Output.TRANSFORM), DataTypes.NullType);
    }

    @Override
    public Learnt fit(Stage stage, Options options, Dataset<Row> data) {
        List<String> lines = data.select(functions.concat_ws(" ", Frames.column(options.get(WORDS))))
                .javaRDD()
                .map(row -> row.getString(0))
                .takeSample(false, options.get(Stage.SAMPLE), options.get(Options.SEED));
        return new Learnt.Whole(stage.estimator(Corpus.class, options).fit(Corpus.of(String.join("\n", lines))));
    }

    @Override
    public Dataset<Row> apply(Learnt learnt, Options options, List<ResultColumn> results, Dataset<Row> data) {
        int column = data.schema().fieldIndex(options.get(WORDS));
        Broadcast<Parcel<ShippedModel>> shipped = ((Learnt.Whole) learnt).broadcast(data.sparkSession());
        return Frames.mapBatches(
                data,
                Packer.ofColumns(data.schema(), List.of(), List.of()).cutter(),
                ResultColumn.appended(data.schema(), results),
                (rows, context) -> {
                    WordVectors vectors = ((Word2VecModel) shipped.value().value.get()).vectors();
                    return rows.stream()
                            .map(row -> ResultColumn.extend(
                                    row,
                                    List.of(place -> mean(vectors, row.getList(column))),
                                    row.isNullAt(column) ? -1 : 0))
                            .toList();
                });
    }

    /** Returns null if no word is known. */
    private static @Nullable Vector mean(WordVectors vectors, List<@Nullable String> words) {
        double[] sum = new double[vectors.matrix().columns()];
        int known = 0;
        for (String word : words) {
            if (word != null && vectors.contains(word)) {
                Doubles.addScaled(1, vectors.vector(word), sum);
                known++;
            }
        }
        return known == 0 ? null : Vectors.dense(Doubles.scaled(1.0 / known, sum));
    }
}
