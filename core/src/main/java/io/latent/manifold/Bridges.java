package io.latent.manifold;

import io.latent.data.internal.DisjointSets;
import io.latent.data.internal.Words;
import io.latent.parallel.Context;
import io.latent.search.NeighborGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The shortest links that join the pieces of a neighbour graph into one, by Boruvka's method: each piece links to its
 * nearest, until one is left.
 */
final class Bridges {
    record Bridge(int from, int to, double length) {}

    private final Atlas atlas;
    private final Context context;
    private final DisjointSets sets;
    private final List<Bridge> bridges = new ArrayList<>();

    private Bridges(Atlas atlas, Context context) {
        this.atlas = atlas;
        this.context = context;
        sets = new DisjointSets(atlas.rows().rows());
    }

    /** Returns one fewer than the graph has pieces. */
    static List<Bridge> of(NeighborGraph graph, Atlas atlas, Context context) {
        Bridges joiner = new Bridges(atlas, context);
        int pieces = graph.rows();
        for (int row = 0; row < graph.rows(); row++) {
            for (int j = 0; j < graph.k(); j++) {
                pieces -= joiner.sets.join(row, graph.neighbor(row, j)) ? 1 : 0;
            }
        }
        while (joiner.bridges.size() < pieces - 1) {
            joiner.linkEachPiece();
        }
        return joiner.bridges;
    }

    /** Returns what a user should know of a graph that needed these bridges. */
    static List<String> notes(List<Bridge> bridges, String consequence) {
        return bridges.isEmpty()
                ? List.of()
                : List.of("The neighbour graph fell into " + Words.count(bridges.size() + 1, "piece")
                        + ", which were joined by their shortest links. " + consequence
                        + " More neighbours would join them better.");
    }

    /** Any two pieces differ in some bit of their numbers, so one split of the rows for each bit meets every pair. */
    private void linkEachPiece() {
        Map<Integer, Integer> numbers = new HashMap<>();
        int[] pieces = new int[atlas.rows().rows()];
        Arrays.setAll(pieces, row -> numbers.computeIfAbsent(sets.find(row), leader -> numbers.size()));
        Bridge[] shortest = new Bridge[numbers.size()];
        Arrays.fill(shortest, new Bridge(0, 0, Double.POSITIVE_INFINITY));
        for (int bit = 1; bit < shortest.length; bit *= 2) {
            int mask = bit;
            int[] set = IntStream.range(0, pieces.length)
                    .filter(row -> (pieces[row] & mask) != 0)
                    .toArray();
            int[] clear = IntStream.range(0, pieces.length)
                    .filter(row -> (pieces[row] & mask) == 0)
                    .toArray();
            search(set, clear, pieces, shortest);
            search(clear, set, pieces, shortest);
        }
        Arrays.sort(shortest, Comparator.comparingDouble(Bridge::length));
        for (Bridge bridge : shortest) {
            if (sets.join(bridge.from, bridge.to)) {
                bridges.add(bridge);
            }
        }
    }

    private void search(int[] queries, int[] among, int[] pieces, Bridge[] shortest) {
        NeighborGraph nearest = new Atlas(atlas.rows().select(among), atlas.options())
                .nearest(atlas.rows().select(queries), 1, context);
        for (int i = 0; i < queries.length; i++) {
            if (nearest.distance(i, 0) < shortest[pieces[queries[i]]].length) {
                shortest[pieces[queries[i]]] =
                        new Bridge(queries[i], among[nearest.neighbor(i, 0)], nearest.distance(i, 0));
            }
        }
    }
}
