package io.latent.catalogue;

import java.util.List;

/** The algorithms for recommenders, ranking and bandits. */
final class RecommenderEntries {
    static final List<Catalogue.Entry> ALL = List.of();

    private RecommenderEntries() {}
}
