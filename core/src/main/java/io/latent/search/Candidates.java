package io.latent.search;

import static io.latent.kernels.DistanceKernels.DISTANCES;

import io.latent.distance.internal.Leaves;
import io.latent.distance.internal.Shortlist;
import io.latent.kernels.DistanceKernels;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One thread's shortlists for a batch of queries, which take the distances of a sweep. */
final class Candidates implements Leaves.Visitor {
    private final Shortlist[] shortlists;
    private final int[] places = new int[DistanceKernels.SPAN];
    private final @Nullable BitSet allowed;
    private int[] rows = new int[0];

    /** Takes the rows that may be kept, or null for all. */
    Candidates(int queries, int keep, @Nullable BitSet allowed) {
        this.allowed = allowed;
        shortlists = new Shortlist[queries];
        Arrays.setAll(shortlists, query -> new Shortlist(keep));
    }

    /** Says which row each point of the next sweep is. */
    Candidates among(int[] newRows) {
        rows = newRows;
        return this;
    }

    Shortlist of(int query) {
        return shortlists[query];
    }

    void clear() {
        for (Shortlist shortlist : shortlists) {
            shortlist.clear();
        }
    }

    @Override
    public float reach(int query, int leaf) {
        return shortlists[query].bound();
    }

    @Override
    public void accept(int query, int first, int width, float[] cells, int at) {
        Shortlist shortlist = shortlists[query];
        int count = DISTANCES.placesWithin(cells, at, width, shortlist.bound(), places);
        for (int i = 0; i < count; i++) {
            int row = rows[first + places[i]];
            if (allowed == null || allowed.get(row)) {
                shortlist.offer(cells[at + places[i]], row);
            }
        }
    }
}
