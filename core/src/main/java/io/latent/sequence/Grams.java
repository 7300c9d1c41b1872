package io.latent.sequence;

import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import java.io.Serializable;
import java.util.Arrays;

/**
 * How often each symbol followed each history, as a tree in a hash table. A history is a path from the root, latest
 * symbol first, and each symbol that followed it is a leaf. A history's count is the sum of its leaves'.
 */
final class Grams implements Serializable {
    static final int ROOT = 0;
    static final int ABSENT = -1;

    private int[] parents = new int[16];
    // A leaf's edge is the complement of its symbol.
    private int[] edges = new int[16];
    private double[] counts = new double[16];
    private int[] slots = new int[32];
    private int size = 1;

    /** Returns the history that has one more, earlier symbol. */
    int longer(int history, int symbol) {
        int node = slots[slot(history, symbol)];
        return node == ROOT ? ABSENT : node;
    }

    int addLonger(int history, int symbol) {
        int slot = slot(history, symbol);
        if (slots[slot] != ROOT) {
            return slots[slot];
        }
        parents[size] = history;
        edges[size] = symbol;
        slots[slot] = size++;
        if (size == parents.length) {
            grow();
        }
        return size - 1;
    }

    void tally(int history, int next) {
        int leaf = addLonger(history, ~next);
        counts[leaf]++;
        counts[history]++;
    }

    /** Adds the counts of another tree, whose symbols have the same numbers. */
    void merge(Grams other) {
        // A node always comes after its parent.
        int[] own = new int[other.size];
        for (int node = 1; node < other.size; node++) {
            own[node] = addLonger(own[other.parents[node]], other.edges[node]);
            counts[own[node]] += other.counts[node];
        }
    }

    double total(int history) {
        return counts[history];
    }

    double count(int history, int next) {
        int leaf = longer(history, ~next);
        return leaf == ABSENT ? 0 : counts[leaf];
    }

    /** Returns the symbols that followed each history. */
    int[][] followers() {
        int[] sizes = new int[size];
        for (int node = 1; node < size; node++) {
            sizes[parents[node]] += edges[node] < 0 ? 1 : 0;
        }
        int[] none = {};
        int[][] followers = new int[size][];
        Arrays.setAll(followers, node -> sizes[node] == 0 ? none : new int[sizes[node]]);
        for (int node = size - 1; node > 0; node--) {
            if (edges[node] < 0) {
                followers[parents[node]][--sizes[parents[node]]] = ~edges[node];
            }
        }
        return followers;
    }

    private int slot(int parent, int edge) {
        int mask = slots.length - 1;
        long hash = (((long) parent << 32) + edge) * 0x9E3779B97F4A7C15L;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != ROOT && (parents[slots[slot]] != parent || edges[slots[slot]] != edge)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        Memory.require(
                size < 1 << 29 ? 72.0 * size : Double.MAX_VALUE,
                "a Markov model of over " + Words.count(size, "count"));
        parents = Arrays.copyOf(parents, 2 * size);
        edges = Arrays.copyOf(edges, 2 * size);
        counts = Arrays.copyOf(counts, 2 * size);
        slots = new int[4 * size];
        for (int node = 1; node < size; node++) {
            slots[slot(parents[node], edges[node])] = node;
        }
    }

    void write(ModelState state) {
        state.put("tree-parents", Arrays.copyOf(parents, size))
                .put("tree-edges", Arrays.copyOf(edges, size))
                .put("tree-counts", Arrays.copyOf(counts, size));
    }

    static Grams read(ModelState state, int symbols) {
        int[] edges = state.ints("tree-edges", ModelState.ANY);
        int[] parents = state.indices("tree-parents", edges.length, edges.length);
        double[] counts = state.doubles("tree-counts", edges.length);
        Grams grams = new Grams();
        for (int node = 1; node < edges.length; node++) {
            boolean sound = edges[node] >= -symbols && edges[node] <= symbols && counts[node] > 0;
            state.require(sound && grams.addLonger(parents[node], edges[node]) == node, "its counts are not a tree");
            grams.counts[node] = counts[node];
        }
        return grams;
    }
}
