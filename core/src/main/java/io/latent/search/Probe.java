package io.latent.search;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Shortlist;
import io.latent.kernels.PointPanels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Searches an inverted file: finds each query's nearest lists, then the nearest codes within them. Queries that share a
 * nearest list are worked on together, so that each list is read once for many of them.
 */
final class Probe {
    private static final int CHUNK = 1 << 17;
    private static final int MOST_BATCH = 512;
    private static final int CANDIDATES_IN_CACHE = 1 << 16;

    private final InvertedFile file;
    private final @Nullable BitSet allowed;
    private final int[] sizes;
    private final int[] lists;
    private final int qualifying;

    /** Takes a query's candidates, which are valid only during the call. */
    @FunctionalInterface
    interface Outcome {
        void accept(int query, int[] route, Shortlist candidates);
    }

    /** Takes the rows that qualify, or null for all. */
    Probe(InvertedFile file, @Nullable BitSet allowed) {
        this.file = file;
        this.allowed = allowed;
        lists = Sampling.all(file.lists());
        sizes = new int[lists.length];
        for (int list : lists) {
            sizes[list] = allowed == null
                    ? file.members(list).length
                    : (int) Arrays.stream(file.members(list))
                            .filter(allowed::get)
                            .count();
        }
        qualifying = allowed == null ? file.rows() : allowed.cardinality();
    }

    int qualifying() {
        return qualifying;
    }

    /** Answers a request, exactly if the effort would cover every row anyway. */
    NeighborGraph answer(SearchRequest request, Effort effort, Context context) {
        int least = request.candidates();
        boolean everything = effort.rows() >= qualifying || effort.lists() >= file.lists();
        if (everything && (allowed != null || file.isLossy())) {
            return ExactSearch.among(
                    allowed == null
                            ? Sampling.all(file.rows())
                            : allowed.stream().toArray(),
                    request,
                    context);
        }
        Effort enough =
                new Effort(effort.lists(), Math.max(least, effort.rows()), Math.max(least, effort.candidates()));
        run(
                request.queries(),
                enough,
                context,
                (query, route, candidates) -> request.answer(query, candidates, context));
        return request.answers();
    }

    void run(Matrix queries, Effort effort, Context context, Outcome outcome) {
        for (int first = 0; first < queries.rows(); first += CHUNK) {
            new Chunk(queries, first, effort, context).run(outcome);
            context.progress("searching", Math.min(queries.rows(), (long) first + CHUNK), queries.rows());
        }
    }

    /** So many queries that their codes and routes can be held at once. */
    private final class Chunk {
        private final Matrix queries;
        private final int first;
        private final Effort effort;
        private final Context context;
        private final FloatMatrix codes;
        // The lists that each query scans, nearest first.
        private final int[][] routes;

        Chunk(Matrix queries, int first, Effort effort, Context context) {
            this.queries = queries;
            this.first = first;
            this.effort = effort;
            this.context = context;
            routes = new int[Math.min(CHUNK, queries.rows() - first)][];
            codes = FloatMatrix.zeros(routes.length, file.sketch().width(), context);
        }

        void run(Outcome outcome) {
            Blocks.of(routes.length, InvertedFile.TILE_ROWS).forEach(context, Router::new, Router::route);
            long[] byHome = new long[routes.length];
            Arrays.setAll(byHome, query -> (long) routes[query][0] << 32 | query);
            Arrays.sort(byHome);
            int shared = Math.max(16, routes.length / (4 * context.threads()));
            int batch = Math.max(4, Math.min(Math.min(MOST_BATCH, shared), CANDIDATES_IN_CACHE / effort.candidates()));
            Blocks.of(routes.length, batch)
                    .forEach(
                            context,
                            () -> new Scanner(Math.min(batch, routes.length)),
                            (scanner, from, to) -> scanner.scan(Arrays.copyOfRange(byHome, from, to), outcome));
        }

        private final class Router {
            private final int height = Math.min(routes.length, InvertedFile.TILE_ROWS);
            private final int likely =
                    (int) Math.min(lists.length, effort.lists() + 4 + 1.5 * effort.rows() * lists.length / qualifying);
            private final Tile places = Tile.zeros(height, file.space().width());
            private final int[] picks = Sampling.all(height);
            private final Candidates nearest = new Candidates(height, likely, null).among(lists);
            private final PointPanels.Scratch scratch = new PointPanels.Scratch();

            void route(int from, int to) {
                Tile tile = codes.tile(from, to);
                file.sketch().encodeQueries(file.space(), queries, first + from, first + to, places, tile);
                nearest.clear();
                file.centres().sweep(tile, picks, to - from, scratch, nearest);
                for (int i = 0; i < to - from; i++) {
                    int[] route = enoughOf(nearest.of(i));
                    if (route.length == likely && likely < lists.length) {
                        Candidates all = new Candidates(1, lists.length, null).among(lists);
                        file.centres().sweep(tile.rowRange(i, i + 1), picks, 1, scratch, all);
                        route = enoughOf(all.of(0));
                    }
                    routes[from + i] = route;
                }
            }

            private int[] enoughOf(Shortlist ranked) {
                int[] route = new int[ranked.sort()];
                int count = 0;
                for (int rows = 0; count < route.length && (count < effort.lists() || rows < effort.rows()); count++) {
                    route[count] = ranked.id(count);
                    rows += sizes[route[count]];
                }
                return Arrays.copyOf(route, count);
            }
        }

        private final class Scanner {
            private final Tile tile;
            private final Candidates candidates;
            private final int[] picks;
            private final PointPanels.Scratch scratch = new PointPanels.Scratch();
            // Each list's visitors, as a chain through the visits. A list has two: of those for whom it is nearest, and
            // the rest.
            private final int[] lastVisit = new int[2 * lists.length];
            private int[] earlierVisit = new int[0];
            private int[] visitor = new int[0];

            Scanner(int batch) {
                tile = Tile.zeros(batch, codes.columns());
                candidates = new Candidates(batch, effort.candidates(), allowed);
                picks = new int[batch];
            }

            void scan(long[] batch, Outcome outcome) {
                candidates.clear();
                chainVisits(batch);
                // The nearest lists go first, so that the others meet tight bounds.
                for (int chain = 0; chain < lastVisit.length; chain++) {
                    if (lastVisit[chain] >= 0) {
                        scanList(chain % lists.length, lastVisit[chain]);
                    }
                }
                for (int i = 0; i < batch.length; i++) {
                    outcome.accept(first + (int) batch[i], routes[(int) batch[i]], candidates.of(i));
                }
            }

            private void chainVisits(long[] batch) {
                Arrays.fill(lastVisit, -1);
                int visits = 0;
                for (int i = 0; i < batch.length; i++) {
                    int query = (int) batch[i];
                    System.arraycopy(
                            codes.block(query), codes.offset(query), tile.data(), tile.start(i), tile.columns());
                    int[] route = routes[query];
                    if (visits + route.length > visitor.length) {
                        visitor = Arrays.copyOf(visitor, 2 * (visits + route.length));
                        earlierVisit = Arrays.copyOf(earlierVisit, visitor.length);
                    }
                    for (int step = 0; step < route.length; step++, visits++) {
                        int chain = route[step] + (step == 0 ? 0 : lists.length);
                        visitor[visits] = i;
                        earlierVisit[visits] = lastVisit[chain];
                        lastVisit[chain] = visits;
                    }
                }
            }

            private void scanList(int list, int last) {
                int count = 0;
                for (int visit = last; visit >= 0 && sizes[list] > 0; visit = earlierVisit[visit]) {
                    picks[count++] = visitor[visit];
                }
                file.codes(list).sweep(tile, picks, count, scratch, candidates.among(file.members(list)));
            }
        }
    }
}
