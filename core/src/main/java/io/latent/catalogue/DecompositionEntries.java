package io.latent.catalogue;

import java.util.List;

/** The algorithms for decompositions and maps. */
final class DecompositionEntries {
    static final List<Catalogue.Entry> ALL = List.of();

    private DecompositionEntries() {}
}
