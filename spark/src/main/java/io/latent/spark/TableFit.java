package io.latent.spark;

import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.prepare.Pipeline;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.prepare.Prepared;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One fit on a DataFrame's rows of numbers. */
final class TableFit {
    private static final double LARGEST_USABLE = 1e150;

    private final Options options;
    private final Packer packer;
    private final String weights;
    private final JavaRDD<Row> rows;
    private final LongAccumulator nulls;
    private final Context context = Context.defaults();

    /** Takes an empty name if there is no column of weights. */
    TableFit(Options options, Dataset<Row> data, Packer columns, String weights) {
        this.options = options;
        this.weights = weights;
        Dataset<Row> used = Frames.select(
                data,
                Stream.concat(columns.columns().stream(), Stream.of(weights).filter(name -> !name.isEmpty()))
                        .toList());
        packer = columns.on(used.schema());
        nulls = data.sparkSession().sparkContext().longAccumulator();
        rows = withoutNulls(used.javaRDD(), packer, Preparing.refusesGaps(options), nulls);
    }

    private static JavaRDD<Row> withoutNulls(JavaRDD<Row> rows, Packer packer, boolean refuse, LongAccumulator nulls) {
        return rows.filter(row -> {
            if (packer.takes(row)) {
                return true;
            }
            if (refuse) {
                throw InvalidInputException.of(
                        "column '%s' has a null, and missing is set to error", packer.features());
            }
            nulls.add(1);
            return false;
        });
    }

    /** Fits on all rows, where they lie. Clean vectors give a bare model, and other rows one that prepares them. */
    Model onExecutors(Distributable<SlicedMatrix, Model> estimator) {
        Packer reader = packer;
        String weighing = weights;
        try (ClusterParts<Packer.Block> blocks = Frames.pack(
                rows, packer.cutter(), (id, batch) -> reader.pack(id, batch, weights(batch, reader, weighing)))) {
            SlicedMatrix raw = SlicedMatrix.of(blocks.map((block, local) -> block.slice(), context), context);
            warnOfNulls();
            boolean ready = Preparing.leavesAsTheyAre(options, raw);
            if (ready && !packer.features().isEmpty()) {
                return estimator.fitParts(checked(raw), context);
            }
            PreparationModel preparation = Preparing.fit(options, packer, blocks, raw, context);
            Model last =
                    ready ? estimator.fitParts(checked(raw), context) : fitPrepared(estimator, preparation, blocks);
            return PipelineModel.of(preparation, List.of((MatrixModel) last));
        }
    }

    private Model fitPrepared(
            Distributable<SlicedMatrix, Model> estimator,
            PreparationModel preparation,
            ClusterParts<Packer.Block> blocks) {
        Packer reader = packer;
        ShippedModel shipped = new ShippedModel(preparation);
        try (ClusterParts<Slice> slices = blocks.repack((block, local) -> {
            Prepared prepared = ((PreparationModel) shipped.get()).prepare(reader.table(block), local);
            int[] kept = prepared.kept();
            Slice slice = (kept == null ? block.slice() : block.slice().select(kept)).with(prepared.matrix());
            return slice.matrix().rows() == 0 ? List.of() : List.of(slice);
        })) {
            SlicedMatrix prepared = SlicedMatrix.of(slices, context);
            blocks.close();
            return estimator.fitParts(checked(prepared), context);
        }
    }

    private static SlicedMatrix checked(SlicedMatrix data) {
        if (data.columns() == 0) {
            throw new InvalidInputException("the data has no columns");
        }
        if (!(data.largestMagnitude() <= LARGEST_USABLE)) {
            throw InvalidInputException.of(
                    "a cell is %s, and values must lie within 1e150 of zero", data.largestMagnitude());
        }
        if (data.totalWeight() == 0) {
            throw new InvalidInputException("every weight is 0");
        }
        return data;
    }

    /** Fits a pipeline on the driver, on a uniform sample of the rows. */
    Model onSample(int size, Function<Preparation, Pipeline> pipelines) {
        List<Row> sample = rows.takeSample(false, size, options.get(Options.SEED));
        warnOfNulls();
        if (sample.isEmpty()) {
            throw new InvalidInputException("the data has no rows");
        }
        Packer.Block block = packer.pack(0, sample, weights(sample, packer, weights));
        Pipeline pipeline = pipelines.apply(
                packer.usingAll(Preparing.of(options), block.slice().matrix().columns()));
        Table table = packer.table(block);
        if (weights.isEmpty()) {
            return pipeline.fit(table, context);
        }
        Table weighted =
                table.append(Table.of(NumberColumn.of(weights, block.slice().weights())));
        return pipeline.weights(weighted.names().get(table.columns().size())).fit(weighted, context);
    }

    private static double @Nullable [] weights(List<Row> batch, Packer packer, String name) {
        if (name.isEmpty()) {
            return null;
        }
        int column = packer.schema().fieldIndex(name);
        double[] weights = new double[batch.size()];
        for (int row = 0; row < weights.length; row++) {
            weights[row] = Features.number(batch.get(row).get(column));
            if (!(weights[row] >= 0) || Double.isInfinite(weights[row])) {
                throw InvalidInputException.of(
                        "column '%s' has the weight %s: it must be 0 or more",
                        name, batch.get(row).get(column));
            }
        }
        return weights;
    }

    private void warnOfNulls() {
        if (nulls.value() > 0) {
            LoggerFactory.getLogger(LatentEstimator.class)
                    .warn("Rows whose '{}' is null were left out.", packer.features());
        }
    }
}
