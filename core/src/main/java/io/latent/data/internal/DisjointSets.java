package io.latent.data.internal;

/** Sets of rows that can only be joined (Tarjan, 1975). Each goes by one of its rows. */
public final class DisjointSets {
    private final int[] parents;

    public DisjointSets(int rows) {
        parents = Sampling.all(rows);
    }

    public int find(int row) {
        int at = row;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    /** Joins the sets of two rows, which then go by the first one's name. Returns whether they were apart. */
    public boolean join(int first, int second) {
        int kept = find(first);
        int other = find(second);
        parents[other] = kept;
        return kept != other;
    }
}
