package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.model.Reconstructor;
import io.latent.model.Scorer;
import io.latent.model.Transformer;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import io.latent.prepare.Pipeline;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.PreparationModel;
import io.latent.prepare.Prepared;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Rows of numbers: a column of vectors or arrays, or plain columns. A row whose vector is null gets null results. */
record TableKind(boolean labelled) implements InputKind {
    static final Option<String> FEATURES = Option.of(
                    "features-col", OptionType.TEXT, "Column of vectors or arrays, used unless columns are named")
            .byDefault("features");

    private static final List<Map.Entry<Output, Class<?>>> ABILITIES = List.of(
            Map.entry(Output.PREDICT, Predictor.class),
            Map.entry(Output.TRANSFORM, Transformer.class),
            Map.entry(Output.SCORE, Scorer.class),
            Map.entry(Output.PROBABILITIES, Probabilistic.class),
            Map.entry(Output.RECONSTRUCT, Reconstructor.class));

    @Override
    public List<Option<?>> options() {
        List<Option<?>> options = new ArrayList<>(Preparing.OPTIONS);
        options.add(FEATURES);
        options.add(labelled ? Pipeline.TARGET : Pipeline.WEIGHTS);
        options.addAll(ResultColumn.OPTIONS.values());
        return options;
    }

    /** Returns the reader of the columns that the options name, and of some more as text. */
    static Packer packer(Options options, StructType schema, List<String> more) {
        List<String> columns = Preparing.columns(options);
        List<String> categorical = Preparing.categorical(options);
        List<String> texts =
                Stream.concat(categorical.stream(), more.stream()).distinct().toList();
        if (columns.isEmpty() && categorical.isEmpty()) {
            return Packer.ofFeatures(schema, options.get(FEATURES), texts);
        }
        columns.stream()
                .filter(name -> !categorical.contains(name))
                .forEach(name -> Frames.requireNumbers(schema, name));
        return Packer.ofColumns(schema, columns, texts);
    }

    /** Returns the reader of the columns that a model knows by name, or else of those that the options name. */
    static Packer packer(
            @Nullable PreparationModel preparation, Options options, StructType schema, List<String> more) {
        if (preparation == null || isPositional(preparation)) {
            return packer(options, schema, more);
        }
        List<String> numeric = preparation.features();
        List<String> texts = Stream.concat(
                        preparation.columns().stream().filter(name -> !numeric.contains(name)), more.stream())
                .toList();
        List<String> present = List.of(schema.fieldNames());
        // A vector stands for the named columns, in their order.
        return !present.containsAll(preparation.columns()) && present.contains(options.get(FEATURES))
                ? Packer.ofFeatures(schema, options.get(FEATURES), more)
                : Packer.ofColumns(schema, preparation.columns(), texts);
    }

    private static boolean isPositional(PreparationModel preparation) {
        return preparation
                .columns()
                .equals(Table.numbered("column", 1, preparation.columns().size()));
    }

    private static Packer packer(Model model, Options options, StructType schema) {
        return packer(
                model instanceof PipelineModel pipeline ? pipeline.preparation() : null, options, schema, List.of());
    }

    private Packer fitPacker(Options options, StructType schema) {
        return packer(options, schema, labelled ? List.of(options.get(Pipeline.TARGET)) : List.of());
    }

    private String weights(Options options) {
        return labelled ? "" : options.get(Pipeline.WEIGHTS);
    }

    @Override
    public void requireFittable(Stage stage, Options options, StructType schema) {
        if (labelled && options.get(Pipeline.TARGET).isEmpty()) {
            throw InvalidInputException.of(
                    "%s needs a target: the column of the classes to learn", options.algorithm());
        }
        fitPacker(options, schema);
        if (!weights(options).isEmpty()) {
            Frames.requireNumbers(schema, weights(options));
            if (!(stage.estimator(Matrix.class, options) instanceof Weighted)) {
                throw InvalidInputException.of("%s takes no row weights", options.algorithm());
            }
        }
    }

    @Override
    public List<ResultColumn> results(Stage stage, Options options) {
        Class<?> type = stage.modelType();
        List<Output> given = ABILITIES.stream()
                .filter(ability -> ability.getValue().isAssignableFrom(type))
                .map(Map.Entry::getKey)
                .toList();
        return ResultColumn.chosen(options, given, labelled ? DataTypes.StringType : DataTypes.IntegerType);
    }

    @Override
    public void requireApplicable(Model model, Options options, StructType schema) {
        packer(model, options, schema);
    }

    @Override
    public Learnt fit(Stage stage, Options options, Dataset<Row> data) {
        TableFit fit = new TableFit(options, data, fitPacker(options, data.schema()), weights(options));
        Optional<Integer> sample = options.find(Stage.SAMPLE);
        if (sample.isEmpty()) {
            return new Learnt.Whole(fit.onExecutors(stage.distributed(options)));
        }
        return new Learnt.Whole(fit.onSample(
                sample.get(),
                preparation -> labelled
                        ? Pipeline.of(preparation)
                                .then(stage.estimator(Labelled.class, options), options.get(Pipeline.TARGET))
                        : Pipeline.of(preparation, stage.estimator(Matrix.class, options))));
    }

    @Override
    public Dataset<Row> apply(Learnt learnt, Options options, List<ResultColumn> results, Dataset<Row> data) {
        Packer packer = packer(learnt.common(), options, data.schema());
        Broadcast<Parcel<ShippedModel>> shipped = ((Learnt.Whole) learnt).broadcast(data.sparkSession());
        return Frames.mapBatches(
                data,
                packer.cutter(),
                ResultColumn.appended(data.schema(), results),
                (rows, context) -> apply(shipped.value().value.get(), packer, results, rows, context));
    }

    private static List<Row> apply(
            Model model, Packer packer, List<ResultColumn> results, List<Row> rows, Context context) {
        List<Row> taken = rows.stream().filter(packer::takes).toList();
        Function<Output, Table> outputs = taken.isEmpty() ? null : outputs(model, packer.table(taken), context);
        List<IntFunction<@Nullable Object>> cells = new ArrayList<>();
        for (ResultColumn result : results) {
            cells.add(outputs == null ? row -> null : result.cells(outputs.apply(result.output())));
        }
        List<Row> extended = new ArrayList<>(rows.size());
        int place = 0;
        for (Row row : rows) {
            extended.add(ResultColumn.extend(row, cells, packer.takes(row) ? place++ : -1));
        }
        return extended;
    }

    private static Function<Output, Table> outputs(Model model, Table table, Context context) {
        if (model instanceof PipelineModel pipeline) {
            Prepared prepared = pipeline.preparation().prepare(table, context);
            return output -> pipeline.apply(prepared, output, context);
        }
        Matrix matrix = table.toMatrix();
        return output -> ((MatrixModel) model).apply(matrix, output, context);
    }
}
