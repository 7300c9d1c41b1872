package io.latent.hierarchy;

import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Shortlist;
import io.latent.parallel.Context;
import java.util.Arrays;

/**
 * Builds a tree by merging, round after round, all pairs of clusters that are each other's nearest (de Rham, 1980; Juan,
 * 1982). That gives the same tree as always merging the closest pair, for any linkage by which a merged cluster is no
 * nearer to a third than its nearer part was. Each round's searches run together, on all threads.
 */
final class ReciprocalMerging {
    private static final int STALE = -1;
    private static final int FEWEST_SEARCHES = 32;
    private static final int CLUSTERS_PER_SEARCH = 128;

    private final Clusters clusters;
    private final Context context;
    private final Links links;
    // A cluster's nearest is stale once that one has merged. Its gap is then still a lower bound.
    private final int[] nearest;
    private final float[] gaps;
    private final double[] heights;
    // The round in which a cluster last merged, and in which it was last put down for a search.
    private final int[] mergedIn;
    private final int[] listedIn;
    private int[] live;
    private int round;

    /** The clusters under one linkage. Each goes by the number of one of its rows. */
    interface Clusters {
        /** Sets each asking cluster's nearest among the live ones, and a gap that rises with their distance. */
        void findNearest(int[] asking, int[] live, int[] nearest, float[] gaps, Context context);

        /** Returns the distance between two clusters that are a gap apart. */
        double distance(int first, int second, float gap);

        /** Merges the second of each link in a range into the first. No cluster is in two of them. */
        void merge(Links links, int from, int to, Context context);
    }

    private ReciprocalMerging(Clusters clusters, int rows, Context context) {
        this.clusters = clusters;
        this.context = context;
        links = new Links(rows);
        nearest = new int[rows];
        gaps = new float[rows];
        heights = new double[rows];
        mergedIn = new int[rows];
        listedIn = new int[rows];
        live = Sampling.all(rows);
    }

    static Links run(Clusters clusters, int rows, Context context) {
        ReciprocalMerging merging = new ReciprocalMerging(clusters, rows, context);
        for (int[] asking = merging.live; !merging.links.isComplete(); asking = merging.worthSearching()) {
            clusters.findNearest(asking, merging.live, merging.nearest, merging.gaps, context);
            merging.mergePairs();
            context.progress("merging", merging.links.count(), rows - 1);
        }
        return merging.links;
    }

    private void mergePairs() {
        round++;
        int before = links.count();
        for (int cluster : live) {
            int other = nearest[cluster];
            // Comparing gaps, and not names, lets tied clusters pair off too.
            if (other != STALE
                    && gaps[other] >= gaps[cluster]
                    && mergedIn[cluster] < round
                    && mergedIn[other] < round) {
                // Rounding must not put a merge under its own parts.
                double distance = clusters.distance(cluster, other, gaps[cluster]);
                heights[cluster] = Math.max(distance, Math.max(heights[cluster], heights[other]));
                links.add(cluster, other, heights[cluster]);
                mergedIn[cluster] = round;
                mergedIn[other] = Integer.MAX_VALUE;
            }
        }
        clusters.merge(links, before, links.count(), context);
        int count = 0;
        for (int cluster : live) {
            if (nearest[cluster] != STALE && mergedIn[nearest[cluster]] >= round) {
                nearest[cluster] = STALE;
            }
            live[count] = cluster;
            count += mergedIn[cluster] <= round ? 1 : 0;
        }
        live = Arrays.copyOf(live, count);
    }

    /** Returns the new clusters, the stale ones that another waits on, and a few that are likely to merge soon. */
    private int[] worthSearching() {
        int[] asking = new int[live.length];
        int count = 0;
        Shortlist soonest = new Shortlist(FEWEST_SEARCHES + live.length / CLUSTERS_PER_SEARCH);
        for (int cluster : live) {
            int other = nearest[cluster];
            if (mergedIn[cluster] == round) {
                count = list(cluster, asking, count);
            } else if (other == STALE) {
                soonest.offer(gaps[cluster], cluster);
            } else if (nearest[other] == STALE) {
                count = list(other, asking, count);
            }
        }
        for (int i = soonest.cut() - 1; i >= 0; i--) {
            count = list(soonest.id(i), asking, count);
        }
        return Arrays.copyOf(asking, count);
    }

    private int list(int cluster, int[] asking, int count) {
        if (listedIn[cluster] == round) {
            return count;
        }
        listedIn[cluster] = round;
        asking[count] = cluster;
        return count + 1;
    }
}
