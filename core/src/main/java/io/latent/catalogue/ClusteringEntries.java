package io.latent.catalogue;

import java.util.List;

/** The algorithms for clustering, density and search. */
final class ClusteringEntries {
    static final List<Catalogue.Entry> ALL = List.of();

    private ClusteringEntries() {}
}
