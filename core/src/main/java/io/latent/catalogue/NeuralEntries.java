package io.latent.catalogue;

import java.util.List;

/** The algorithms for neural and energy models. */
final class NeuralEntries {
    static final List<Catalogue.Entry> ALL = List.of();

    private NeuralEntries() {}
}
