package io.latent.search;

import io.latent.data.FloatMatrix;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Leaves;
import io.latent.kernels.PointPanels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;

/** Finds the truly nearest rows. */
final class ExactSearch {
    private static final int MOST_QUERIES = 1024;
    private static final int MOST_CELLS = 1 << 22;

    private ExactSearch() {}

    /** Builds a tree of all the rows, which takes two copies of them and skips most pairs in a few dimensions. */
    static Leaves treeOf(SearchSpace space, Context context) {
        return new Leaves(space.rowPlaces(Sampling.all(space.rows().rows()), context), context);
    }

    static NeighborGraph inTree(Leaves leaves, SearchRequest request, Context context) {
        SearchSpace space = request.space();
        FloatMatrix queries = space.queryPlaces(request.queries(), context);
        int[] order = Leaves.order(queries, Leaves.BATCH);
        record Worker(Leaves.Sweep sweep, Candidates candidates) {}
        Supplier<Worker> workers = () -> new Worker(
                leaves.new Sweep(order.length),
                new Candidates(Math.min(order.length, Leaves.BATCH), request.candidates(), null));
        Blocks.of(order.length, Leaves.BATCH).forEach(context, workers, (worker, from, to) -> {
            worker.candidates.clear();
            worker.sweep.run(queries, order, from, to, worker.candidates.among(leaves.order()));
            for (int i = from; i < to; i++) {
                request.answer(order[i], worker.candidates.of(i - from), context);
            }
        });
        return request.answers();
    }

    /** Searches the given rows a few at a time, and so needs no copy of them. */
    static NeighborGraph among(int[] rows, SearchRequest request, Context context) {
        int queries = request.queries().rows();
        int fitting = MOST_CELLS / Math.max(request.space().width(), request.candidates());
        int batch = Math.min(Math.min(MOST_QUERIES, fitting), queries / context.threads());
        Blocks.of(queries, Integer.highestOneBit(Math.max(1, batch))).forEach(context, (from, to) -> {
            Candidates candidates = new Candidates(to - from, request.candidates(), null);
            if (request.space().isBlurred()) {
                measureEach(rows, request, from, to, candidates, context);
            } else {
                sweep(rows, request, from, to, candidates, context);
            }
            for (int query = from; query < to; query++) {
                request.answer(query, candidates.of(query - from), context);
            }
        });
        return request.answers();
    }

    private static void measureEach(
            int[] rows, SearchRequest request, int from, int to, Candidates candidates, Context context) {
        for (int query = from; query < to; query++) {
            IntToDoubleFunction distances = request.space().distancesFrom(request.queries(), query, context);
            for (int row : rows) {
                candidates
                        .of(query - from)
                        .offer(
                                (float) (distances.applyAsDouble(row)
                                        / request.space().unit()),
                                row);
            }
            context.checkCancelled();
        }
    }

    private static void sweep(
            int[] rows, SearchRequest request, int from, int to, Candidates candidates, Context context) {
        SearchSpace space = request.space();
        Tile queries = space.placeQueries(request.queries(), from, to, Tile.zeros(to - from, space.width()));
        int[] picks = Sampling.all(to - from);
        PointPanels panels = new PointPanels(Math.min(rows.length, Leaves.SIZE), space.width());
        PointPanels.Scratch scratch = new PointPanels.Scratch();
        Tile place = Tile.zeros(1, space.width());
        for (int first = 0; first < rows.length; first += panels.count()) {
            int[] run = Arrays.copyOfRange(rows, first, Math.min(rows.length, first + panels.count()));
            for (int point = 0; point < panels.count(); point++) {
                if (point < run.length) {
                    panels.set(
                            point, space.placeRows(run, point, point + 1, place).data(), 0);
                } else {
                    panels.clear(point);
                }
            }
            panels.sweep(queries, picks, picks.length, scratch, candidates.among(run));
            context.checkCancelled();
        }
    }
}
