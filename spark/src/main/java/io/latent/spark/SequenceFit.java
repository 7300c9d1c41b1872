package io.latent.spark;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.SlicedMatrix;
import io.latent.model.Estimator;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.sequence.Sequences;
import io.latent.sequence.TableLayout;
import io.latent.sequence.internal.SequenceParts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** One fit on a DataFrame's sequences. */
final class SequenceFit {
    private final Options options;
    private final Dataset<Row> data;
    private final LongTable reader;
    private final Context context = Context.defaults();

    SequenceFit(Options options, Dataset<Row> all, LongTable columns) {
        this.options = options;
        data = Frames.select(
                all,
                Stream.concat(columns.packer().columns().stream(), columns.keys().stream())
                        .toList());
        reader = new LongTable(
                columns.packer().on(data.schema()), columns.sequence(), columns.order(), columns.symbol());
    }

    Model onExecutors(Distributable<SequenceParts, Model> estimator) {
        LongTable table = reader;
        JavaRDD<Row> rows = table.grouped(data).javaRDD();
        if (!table.symbol().isEmpty()) {
            try (ClusterParts<SequenceParts.Part> parts = Frames.pack(
                    rows,
                    table.cutter(),
                    (id, batch) -> new SequenceParts.Part(
                            id, table.sequences(table.pack(id, batch), null, ClusterParts.onExecutor())))) {
                return estimator.fitParts(new SequenceParts(parts, layout(null)), context);
            }
        }
        try (ClusterParts<LongTable.Steps> steps = Frames.pack(rows, table.cutter(), table::pack)) {
            PreparationModel preparation = preparation(steps.map((part, local) -> part.block(), context));
            ShippedModel shipped = preparation == null ? null : new ShippedModel(preparation);
            try (ClusterParts<SequenceParts.Part> parts = steps.repack((part, local) -> List.of(new SequenceParts.Part(
                    part.block().slice().id(),
                    table.sequences(part, shipped == null ? null : (PreparationModel) shipped.get(), local))))) {
                return estimator.fitParts(new SequenceParts(parts, layout(preparation)), context);
            }
        }
    }

    /** Returns null for clean vectors, which are used as they are. */
    private @Nullable PreparationModel preparation(Parts<Packer.Block> blocks) {
        SlicedMatrix raw = SlicedMatrix.of(blocks.map((block, local) -> block.slice(), context), context);
        return Preparing.leavesAsTheyAre(options, raw)
                        && !reader.packer().features().isEmpty()
                ? null
                : Preparing.fit(options, reader.packer(), blocks, raw, context);
    }

    private TableLayout layout(@Nullable PreparationModel preparation) {
        return new TableLayout(reader.sequence(), reader.order(), reader.symbol(), preparation);
    }

    /** Fits on the driver, on so many sequences. An empty target means that there are no labels. */
    Model onSample(int count, Estimator<Sequences, ?, ?> estimator, String target) {
        if (reader.sequence().isEmpty()) {
            throw new InvalidInputException("a sample is of whole sequences: name a sequenceColumn");
        }
        List<Row> rows = reader.grouped(Frames.sampleGroups(data, reader.sequence(), count, options.get(Options.SEED)))
                .collectAsList();
        if (rows.isEmpty()) {
            throw new InvalidInputException("the data has no rows");
        }
        LongTable.Steps steps = reader.pack(0, rows);
        Table table = withKeys(reader.table(steps), rows);
        Preparation preparation = reader.packer()
                .usingAll(Preparing.of(options), steps.block().slice().matrix().columns());
        TableLayout.Arranged arranged = layout(null).arrange(table, preparation, context);
        return estimator.fit(
                (target.isEmpty() ? arranged : arranged.labelled(table.column(target))).sequences(), context);
    }

    /** Adds the columns by which the model will remember its layout. The rows are in order already. */
    private Table withKeys(Table steps, List<Row> rows) {
        int owner = data.schema().fieldIndex(reader.sequence());
        List<Column> keys = new ArrayList<>();
        keys.add(new TextColumn(
                reader.sequence(),
                rows.stream().map(row -> Packer.text(row.get(owner))).toList()));
        if (!reader.order().isEmpty()) {
            keys.add(NumberColumn.of(reader.order(), Sampling.all(rows.size())));
        }
        return steps.append(Table.of(keys));
    }
}
