package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.parallel.Context;
import io.latent.prepare.Pipeline;
import io.latent.sequence.Hmm;
import io.latent.sequence.SequenceModel;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Sequences in a long table, with a row for each step. Each sequence is brought to one executor. A result that belongs to
 * a whole sequence is repeated on each of its rows.
 */
record SequenceKind() implements InputKind {
    static final Option<String> SEQUENCE = name("sequence-column", "Column that says which sequence a row is in");
    static final Option<String> ORDER = name("order-column", "Column that sorts a sequence's rows");
    static final Option<String> SYMBOL =
            name("symbol-column", "Column of symbols; without one, a step is a row of numbers");

    private static Option<String> name(String name, String help) {
        return Option.of(name, OptionType.TEXT, help).byDefault("");
    }

    @Override
    public List<Option<?>> options() {
        List<Option<?>> options =
                new ArrayList<>(List.of(SEQUENCE, ORDER, SYMBOL, TableKind.FEATURES, Pipeline.TARGET));
        options.addAll(Preparing.OPTIONS);
        Stream.of(Output.PREDICT, Output.PROBABILITIES, Output.SCORE)
                .map(ResultColumn::optionOf)
                .forEach(options::add);
        return options;
    }

    /** Returns the layout that the options give, and a model's own for any column that they leave out. */
    private static TableLayout layout(Options options, TableLayout own) {
        return new TableLayout(
                options.get(SEQUENCE).isEmpty() ? own.sequence() : options.get(SEQUENCE),
                options.get(ORDER).isEmpty() ? own.order() : options.get(ORDER),
                options.get(SYMBOL).isEmpty() ? own.symbol() : options.get(SYMBOL),
                own.preparation());
    }

    private static LongTable reader(TableLayout layout, Options options, StructType schema, String target) {
        Stream.of(layout.sequence(), layout.order())
                .filter(name -> !name.isEmpty())
                .forEach(name -> Frames.requirePlain(schema, name));
        List<String> texts = Stream.of(layout.symbol(), target)
                .filter(name -> !name.isEmpty())
                .toList();
        Packer packer = layout.symbol().isEmpty()
                ? TableKind.packer(layout.preparation(), options, schema, texts)
                : Packer.ofColumns(schema, List.of(), texts);
        return new LongTable(packer, layout.sequence(), layout.order(), layout.symbol());
    }

    @Override
    public void requireFittable(Stage stage, Options options, StructType schema) {
        reader(layout(options, TableLayout.NONE), options, schema, options.get(Pipeline.TARGET));
    }

    @Override
    public void requireApplicable(Model model, Options options, StructType schema) {
        SequenceModel sequences = (SequenceModel) model;
        TableLayout layout = layout(options, sequences.layout());
        if (layout.symbol().isEmpty() && !sequences.symbols().isEmpty()) {
            throw new InvalidInputException("the model takes symbols: name their column with symbolColumn");
        }
        reader(layout, options, schema, "");
    }

    @Override
    public List<ResultColumn> results(Stage stage, Options options) {
        return ResultColumn.chosen(
                options,
                List.of(Output.PREDICT, Output.PROBABILITIES, Output.SCORE),
                stage.algorithm() == Hmm.ALGORITHM ? DataTypes.IntegerType : DataTypes.StringType);
    }

    @Override
    public Learnt fit(Stage stage, Options options, Dataset<Row> data) {
        String target = options.get(Pipeline.TARGET);
        SequenceFit fit = new SequenceFit(
                options, data, reader(layout(options, TableLayout.NONE), options, data.schema(), target));
        Optional<Integer> sample = options.find(Stage.SAMPLE);
        return new Learnt.Whole(
                sample.isPresent()
                        ? fit.onSample(sample.get(), stage.estimator(Sequences.class, options), target)
                        : fit.onExecutors(stage.distributed(options)));
    }

    @Override
    public Dataset<Row> apply(Learnt learnt, Options options, List<ResultColumn> results, Dataset<Row> data) {
        LongTable reader =
                reader(layout(options, ((SequenceModel) learnt.common()).layout()), options, data.schema(), "");
        Broadcast<Parcel<ShippedModel>> shipped = ((Learnt.Whole) learnt).broadcast(data.sparkSession());
        return Frames.mapBatches(
                reader.grouped(data),
                reader.cutter(),
                ResultColumn.appended(data.schema(), results),
                (rows, context) -> apply((SequenceModel) shipped.value().value.get(), reader, results, rows, context));
    }

    private static List<Row> apply(
            SequenceModel model, LongTable reader, List<ResultColumn> results, List<Row> rows, Context context) {
        Sequences sequences =
                reader.sequences(reader.pack(0, rows), model.layout().preparation(), context);
        int[] owners = new int[rows.size()];
        for (int sequence = 0; sequence < sequences.count(); sequence++) {
            Arrays.fill(owners, sequences.start(sequence), sequences.end(sequence), sequence);
        }
        List<IntFunction<@Nullable Object>> cells = new ArrayList<>();
        for (ResultColumn result : results) {
            IntFunction<@Nullable Object> own = result.cells(model.apply(sequences, result.output(), context));
            cells.add(model.isPerStep(result.output()) ? own : step -> own.apply(owners[step]));
        }
        return IntStream.range(0, rows.size())
                .mapToObj(step -> ResultColumn.extend(rows.get(step), cells, step))
                .toList();
    }
}
