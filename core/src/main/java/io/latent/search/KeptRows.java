package io.latent.search;

import io.latent.data.Matrix;
import io.latent.distance.Metric;
import io.latent.distance.internal.Leaves;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Rows that a model keeps, to find the nearest of them to each new row by Euclidean distance. The first search reads them
 * all. From the second on it uses a tree, which is built once and takes two more copies of them. Thread-safe.
 */
public final class KeptRows {
    // Beyond this a tree skips too little to be worth its memory.
    private static final int MOST_TREE_COLUMNS = 128;

    private final Matrix rows;
    private final Supplier<SearchSpace> space;
    private final Supplier<Leaves> tree;
    private final AtomicBoolean searched = new AtomicBoolean();

    public KeptRows(Matrix rows) {
        this.rows = rows;
        Context alone = Context.defaults().threads(1);
        space = Lazy.of(() -> SearchSpace.of(rows, Metric.EUCLIDEAN, alone));
        tree = Lazy.of(() -> ExactSearch.treeOf(space.get(), alone));
    }

    public Matrix rows() {
        return rows;
    }

    /** Returns what {@link NeighborGraph#between} does. */
    public NeighborGraph nearest(Matrix queries, int k, long seed, Context context) {
        return treeServes(queries)
                ? inTree(queries, k, context)
                : NeighborGraph.between(queries, rows, k, Metric.EUCLIDEAN, seed, context);
    }

    /** Returns what {@link NeighborGraph#exactBetween} does. */
    public NeighborGraph exactNearest(Matrix queries, int k, Context context) {
        return treeServes(queries)
                ? inTree(queries, k, context)
                : NeighborGraph.exactBetween(queries, rows, k, Metric.EUCLIDEAN, context);
    }

    private boolean treeServes(Matrix queries) {
        return searched.getAndSet(true)
                && queries.rows() < NeighborGraph.FEW_QUERIES
                && rows.columns() <= MOST_TREE_COLUMNS;
    }

    private NeighborGraph inTree(Matrix queries, int k, Context context) {
        space.get().requireUsable(queries, context);
        return ExactSearch.inTree(tree.get(), SearchRequest.of(space.get(), queries, null, k), context);
    }
}
