package io.latent.catalogue;

import io.latent.density.GaussianMixture;
import java.util.List;

/** The algorithms for clustering, density and search. */
final class ClusteringEntries {
    static final List<Catalogue.Entry> ALL = List.of(new Catalogue.Entry(
            "gmm",
            "Stretched or overlapping clusters, by a Gaussian mixture",
            "customers.csv -k auto -o clusters.csv",
            () -> GaussianMixture.ALGORITHM));

    private ClusteringEntries() {}
}
