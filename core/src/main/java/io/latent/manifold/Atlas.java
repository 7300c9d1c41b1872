package io.latent.manifold;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.distance.internal.UnitRows;
import io.latent.model.ModelState;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.search.KeptRows;
import io.latent.search.NeighborGraph;
import java.util.List;

/** The rows that a map is drawn from, as its metric sees them. */
record Atlas(KeptRows kept, Options options) {
    static final Option<Metric> METRIC =
            Option.choice("metric", List.of(Metric.EUCLIDEAN, Metric.COSINE), "Distance between rows");
    static final Option<Integer> DIMENSIONS =
            Option.integer("dimensions", 1, "Dimensions of the map").byDefault(2);

    Atlas(Matrix rows, Options options) {
        this(new KeptRows(rows), options);
    }

    Matrix rows() {
        return kept.rows();
    }

    static Atlas of(Matrix data, int dimensions, Options options, Context context) {
        if (data.rows() < dimensions + 2L) {
            throw InvalidInputException.of(
                    "a map of %s needs at least %d rows, and the data has %s",
                    Words.count(dimensions, "dimension"), dimensions + 2L, Words.count(data.rows(), "row"));
        }
        return new Atlas(prepare(options.get(METRIC), data, context), options);
    }

    static Atlas read(Options options, ModelState state) {
        return new Atlas(state.matrix("rows", Matrix.class, ModelState.ANY, ModelState.ANY), options);
    }

    /** Returns rows whose Euclidean distances stand for a metric. */
    static Matrix prepare(Metric metric, Matrix data, Context context) {
        return METRIC.check(metric) == Metric.COSINE ? UnitRows.of(data, context) : data;
    }

    /** Returns new rows as the metric sees them. */
    Matrix prepare(Matrix data, Context context) {
        return prepare(options.get(METRIC), data, context);
    }

    /** Returns a number of neighbours, lowered with a note if there are too few rows for it. */
    int atMostOthers(int neighbors, List<String> notes) {
        if (neighbors >= rows().rows()) {
            notes.add("Lowered the neighbours to " + (rows().rows() - 1) + ", which is every other row.");
        }
        return Math.min(neighbors, rows().rows() - 1);
    }

    NeighborGraph graph(int k, Context context) {
        return NeighborGraph.of(rows(), k, Metric.EUCLIDEAN, options.get(Options.SEED), context);
    }

    NeighborGraph nearest(Matrix prepared, int k, Context context) {
        return kept.nearest(prepared, k, options.get(Options.SEED), context);
    }
}
