package io.latent.manifold;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Words;
import io.latent.model.ModelState;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.search.Nearness;
import io.latent.search.NeighborGraph;
import java.util.List;

/** The rows that a map is drawn from, as its metric sees them. */
record Atlas(Matrix rows, Options options) {
    static final Option<MapMetric> METRIC = Option.choice("metric", MapMetric.EUCLIDEAN, "Distance between rows");
    static final Option<Integer> DIMENSIONS =
            Option.integer("dimensions", 1, "Dimensions of the map").byDefault(2);

    static Atlas of(Matrix data, int dimensions, Options options, Context context) {
        if (data.rows() < dimensions + 2L) {
            throw InvalidInputException.of(
                    "a map of %s needs at least %d rows, and the data has %s",
                    Words.count(dimensions, "dimension"), dimensions + 2L, Words.count(data.rows(), "row"));
        }
        return new Atlas(options.get(METRIC).prepare(data, context), options);
    }

    static Atlas read(Options options, ModelState state) {
        return new Atlas(state.matrix("rows", Matrix.class, ModelState.ANY, ModelState.ANY), options);
    }

    /** Returns new rows as the metric sees them. */
    Matrix prepare(Matrix data, Context context) {
        return options.get(METRIC).prepare(data, context);
    }

    /** Returns a number of neighbours, lowered with a note if there are too few rows for it. */
    int atMostOthers(int neighbors, List<String> notes) {
        if (neighbors >= rows.rows()) {
            notes.add("Lowered the neighbours to " + (rows.rows() - 1) + ", which is every other row.");
        }
        return Math.min(neighbors, rows.rows() - 1);
    }

    NeighborGraph graph(int k, Context context) {
        return NeighborGraph.of(rows, k, Nearness.EUCLIDEAN, options.get(Options.SEED), context);
    }

    NeighborGraph nearest(Matrix prepared, int k, Context context) {
        return NeighborGraph.between(prepared, rows, k, Nearness.EUCLIDEAN, options.get(Options.SEED), context);
    }
}
