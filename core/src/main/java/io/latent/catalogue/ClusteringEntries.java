package io.latent.catalogue;

import io.latent.density.GaussianMixture;
import io.latent.density.KernelDensity;
import io.latent.hierarchy.Agglomerative;
import io.latent.hierarchy.Hdbscan;
import io.latent.kmeans.SoftKMeans;
import io.latent.kmeans.Som;
import io.latent.search.Index;
import java.util.List;

/** The algorithms for clustering, density and search. */
final class ClusteringEntries {
    static final List<Catalogue.Entry> ALL = List.of(
            new Catalogue.Entry(
                    "soft-kmeans",
                    "Round clusters, with each row's share in each",
                    "customers.csv -k 8 --scale standard --save segments.latent",
                    () -> SoftKMeans.ALGORITHM),
            new Catalogue.Entry(
                    "gmm",
                    "Stretched or overlapping clusters, by a Gaussian mixture",
                    "customers.csv -k auto -o clusters.csv",
                    () -> GaussianMixture.ALGORITHM),
            new Catalogue.Entry(
                    "hclust",
                    "A tree of clusters, by agglomeration",
                    "samples.csv --linkage average -k 5 -o clusters.csv",
                    () -> Agglomerative.ALGORITHM),
            new Catalogue.Entry(
                    "hdbscan",
                    "Dense clusters of any shape, and the noise between them",
                    "places.csv --min-cluster-size 20 -o clusters.csv",
                    () -> Hdbscan.ALGORITHM),
            new Catalogue.Entry(
                    "som",
                    "A self-organising map",
                    "customers.csv --grid 20x30 --scale standard -o units.csv",
                    () -> Som.ALGORITHM),
            new Catalogue.Entry(
                    "kde",
                    "A kernel density estimate",
                    "readings.csv --bandwidth cv -o densities.csv",
                    () -> KernelDensity.ALGORITHM),
            new Catalogue.Entry(
                    "index",
                    "An index of rows, for search",
                    "vectors.npy --metric cosine --save vectors.latent",
                    () -> Index.ALGORITHM));

    private ClusteringEntries() {}
}
