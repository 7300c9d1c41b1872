package io.latent.search;

import java.util.List;
import java.util.stream.IntStream;

/** The rows that a search found: the same number for each query, nearest first. Immutable. */
public final class Hits {
    private final NeighborGraph graph;
    private final RowNames names;

    /** One row that was found, with its number, its id and its distance as {@link io.latent.distance.Metric} defines that. */
    public record Hit(int row, String id, double distance) {}

    Hits(NeighborGraph graph, RowNames names) {
        this.graph = graph;
        this.names = names;
    }

    public int queries() {
        return graph.rows();
    }

    /** Returns the hits that each query has. */
    public int n() {
        return graph.k();
    }

    /** Returns a hit's row number. Rank 0 is the nearest. */
    public int row(int query, int rank) {
        return names.numbers()[graph.neighbor(query, rank)];
    }

    public String id(int query, int rank) {
        return names.id(graph.neighbor(query, rank));
    }

    public double distance(int query, int rank) {
        return graph.distance(query, rank);
    }

    /** Returns one query's hits. */
    public List<Hit> of(int query) {
        return IntStream.range(0, n())
                .mapToObj(rank -> new Hit(row(query, rank), id(query, rank), distance(query, rank)))
                .toList();
    }
}
