package io.latent.search;

import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Shortlist;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * What it takes to find the true neighbours of a sample of an inverted file's own rows, each left out of its own answer.
 * From this comes the cheapest effort that reaches any recall.
 *
 * @param depth the neighbours that are known for each sampled row
 * @param rowsBefore for each neighbour, the rows in the lists that are scanned before its own
 * @param ranks for each neighbour, the rows whose codes are nearer than its own
 */
record Calibration(int depth, int[] rowsBefore, int[] ranks) {
    private static final int SAMPLE = 512;
    private static final int RANKS_PER_NEIGHBOR = 20;
    // Measuring a candidate in full costs this many times what as many coordinates cost in a scan: it waits on memory.
    private static final double CANDIDATE_COST = 4;
    // The sample's recall must pass the goal by this many standard errors.
    private static final double CAUTION = 1.5;

    static Calibration of(InvertedFile file, int neighbors, SplittableRandom random, Context context) {
        int depth = Math.min(neighbors, file.rows() - 1);
        int[] sample = Sampling.uniformly(file.rows(), SAMPLE, random);
        Matrix queries = file.space().rows().select(sample);
        NeighborGraph truth = ExactSearch.among(
                Sampling.all(file.rows()), SearchRequest.of(file.space(), queries, sample, depth), context);
        Calibration calibration =
                new Calibration(depth, new int[sample.length * depth], new int[sample.length * depth]);
        int ranked = file.isLossy() ? (int) Math.min(file.rows(), RANKS_PER_NEIGHBOR * (depth + 1L)) : 1;
        new Probe(file, null)
                .run(
                        queries,
                        new Effort(file.lists(), 0, ranked),
                        context.silent(),
                        (query, route, candidates) -> calibration.record(file, query, truth, route, candidates));
        return calibration;
    }

    private void record(InvertedFile file, int query, NeighborGraph truth, int[] route, Shortlist candidates) {
        int[] before = new int[file.lists()];
        for (int step = 1; step < route.length; step++) {
            before[route[step]] = before[route[step - 1]] + file.members(route[step - 1]).length;
        }
        Map<Integer, Integer> rankOf = new HashMap<>();
        for (int rank = candidates.sort() - 1; rank >= 0; rank--) {
            rankOf.put(candidates.id(rank), rank);
        }
        for (int i = 0; i < depth; i++) {
            int row = truth.neighbor(query, i);
            rowsBefore[query * depth + i] = before[file.labels()[row]];
            ranks[query * depth + i] = file.isLossy() ? rankOf.getOrDefault(row, Integer.MAX_VALUE) : 0;
        }
    }

    /** Returns the cheapest effort that finds the given share of the k nearest, for k up to the depth. */
    Effort effortFor(InvertedFile file, int k, double recall) {
        Effort best = new Effort(1, file.rows(), k);
        int sampled = depth == 0 ? 0 : ranks.length / depth;
        int known = Math.min(k, depth);
        // The misses of one query go together, so its neighbours count as only a few trials.
        double error = Math.sqrt(recall * (1 - recall) / (sampled * Math.sqrt(known)));
        double needed = Math.ceil((recall + CAUTION * error) * sampled * known);
        if (!(needed < sampled * known)) {
            return best;
        }
        long[] neighbors = byRowsBefore(sampled, known);
        double least = (double) file.rows() * file.space().width();
        for (int candidates = k + 1;
                candidates <= RANKS_PER_NEIGHBOR * (depth + 1L);
                candidates += 1 + candidates / 8) {
            int rows = rowsToFind(neighbors, (int) needed, candidates);
            double cost = (double) rows * file.sketch().width()
                    + CANDIDATE_COST * candidates * file.space().width();
            if (cost < least) {
                least = cost;
                best = new Effort(1, rows, candidates);
            }
        }
        return best;
    }

    private long[] byRowsBefore(int sampled, int known) {
        long[] neighbors = new long[sampled * known];
        for (int i = 0; i < neighbors.length; i++) {
            int at = i / known * depth + i % known;
            neighbors[i] = (long) rowsBefore[at] << 32 | ranks[at];
        }
        Arrays.sort(neighbors);
        return neighbors;
    }

    private static int rowsToFind(long[] neighbors, int needed, int candidates) {
        int found = 0;
        for (long neighbor : neighbors) {
            found += (int) neighbor < candidates ? 1 : 0;
            if (found == needed) {
                return (int) (neighbor >> 32) + 1;
            }
        }
        return Integer.MAX_VALUE;
    }
}
