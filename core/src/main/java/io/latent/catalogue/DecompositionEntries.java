package io.latent.catalogue;

import io.latent.decompose.Eigen;
import io.latent.decompose.Ica;
import io.latent.decompose.RandomProjection;
import io.latent.decompose.Svd;
import io.latent.density.NaiveBayes;
import io.latent.manifold.Isomap;
import io.latent.manifold.Lle;
import io.latent.manifold.Tsne;
import java.util.List;

/** The algorithms for decompositions and maps. */
final class DecompositionEntries {
    static final List<Catalogue.Entry> ALL = List.of(
            new Catalogue.Entry(
                    "svd",
                    "Leading singular values and vectors",
                    "documents.mtx -k 100 -o topics.npy",
                    () -> Svd.ALGORITHM),
            new Catalogue.Entry(
                    "eigen",
                    "Leading eigenpairs of a symmetric matrix",
                    "graph.mtx -k 5 -o vectors.csv",
                    () -> Eigen.ALGORITHM),
            new Catalogue.Entry(
                    "project",
                    "Fewer columns, by a random projection",
                    "wide.npy --epsilon 0.2 -o narrow.npy",
                    () -> RandomProjection.ALGORITHM),
            new Catalogue.Entry(
                    "ica", "Independent sources, by FastICA", "party.wav -k 3 -o voice.wav", () -> Ica.ALGORITHM),
            new Catalogue.Entry(
                    "tsne",
                    "A map that keeps neighbours together, by t-SNE",
                    "digits.csv --perplexity 30 -o map.csv",
                    () -> Tsne.ALGORITHM),
            new Catalogue.Entry(
                    "isomap",
                    "A map that keeps distances along the data",
                    "roll.csv --neighbors 10 -o map.csv",
                    () -> Isomap.ALGORITHM),
            new Catalogue.Entry(
                    "lle",
                    "A map by locally linear embedding",
                    "roll.csv --neighbors 12 -o map.csv",
                    () -> Lle.ALGORITHM),
            new Catalogue.Entry(
                    "naive-bayes",
                    "A Gaussian naive Bayes classifier",
                    "penguins.csv --target species --scale standard --reduce pca:k=3 --save species.latent",
                    () -> NaiveBayes.ALGORITHM));

    private DecompositionEntries() {}
}
