package io.latent.search;

import io.latent.data.Matrix;
import io.latent.distance.internal.Shortlist;
import io.latent.parallel.Context;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Queries that each want their k nearest rows, and the graph that their answers go in.
 *
 * @param selves for each query the row that it is, which is no answer; null if the queries are new
 */
record SearchRequest(SearchSpace space, Matrix queries, int @Nullable [] selves, NeighborGraph answers) {
    // Places are rounded, so a few more than k are measured again from the rows themselves.
    private static final int SPARE = 4;

    static SearchRequest of(SearchSpace space, Matrix queries, int @Nullable [] selves, int k) {
        return new SearchRequest(space, queries, selves, new NeighborGraph(queries.rows(), k, space.unit()));
    }

    /** Returns the fewest candidates that a query should keep. */
    int candidates() {
        return answers.k() + SPARE;
    }

    /** Measures a query's candidates truly, and records the nearest. */
    void answer(int query, Shortlist candidates, Context context) {
        IntToDoubleFunction distances = space.distancesFrom(queries, query, context);
        Shortlist nearest = new Shortlist(answers.k());
        double inverseUnit = 1 / space.unit();
        int self = selves == null ? -1 : selves[query];
        for (int i = candidates.cut() - 1; i >= 0; i--) {
            int row = candidates.id(i);
            if (row != self) {
                nearest.offer((float) (distances.applyAsDouble(row) * inverseUnit), row);
            }
        }
        answers.set(query, nearest);
    }
}
