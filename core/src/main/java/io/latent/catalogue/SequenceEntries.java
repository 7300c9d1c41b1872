package io.latent.catalogue;

import java.util.List;

/** The algorithms for sequences and words. */
final class SequenceEntries {
    static final List<Catalogue.Entry> ALL = List.of();

    private SequenceEntries() {}
}
