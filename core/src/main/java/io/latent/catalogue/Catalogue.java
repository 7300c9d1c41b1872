package io.latent.catalogue;

import io.latent.decompose.Eigen;
import io.latent.decompose.Ica;
import io.latent.decompose.Pca;
import io.latent.decompose.RandomProjection;
import io.latent.decompose.Svd;
import io.latent.density.GaussianMixture;
import io.latent.density.KernelDensity;
import io.latent.density.NaiveBayes;
import io.latent.energy.Boltzmann;
import io.latent.energy.Classifier;
import io.latent.energy.Dbn;
import io.latent.energy.Mrf;
import io.latent.energy.Rbm;
import io.latent.hierarchy.Agglomerative;
import io.latent.hierarchy.Hdbscan;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.SoftKMeans;
import io.latent.kmeans.Som;
import io.latent.manifold.Isomap;
import io.latent.manifold.Lle;
import io.latent.manifold.Tsne;
import io.latent.model.Algorithm;
import io.latent.neural.Autoencoder;
import io.latent.neural.Gan;
import io.latent.neural.Vae;
import io.latent.recommend.Als;
import io.latent.recommend.Associations;
import io.latent.recommend.AutoRec;
import io.latent.recommend.Neighbors;
import io.latent.recommend.Popular;
import io.latent.recommend.RatingsRbm;
import io.latent.search.Index;
import io.latent.sequence.Hmm;
import io.latent.sequence.Markov;
import io.latent.sequence.SequenceClassifier;
import io.latent.sequence.Tagger;
import io.latent.text.Word2Vec;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Every algorithm, by name. It drives the command line, the reference and the contract test. */
public final class Catalogue {
    /**
     * One algorithm. Its classes load only when it is asked for.
     *
     * @param example the arguments of a typical command
     */
    public record Entry(String name, String summary, String example, Supplier<Algorithm<?, ?>> loader) {
        public Algorithm<?, ?> algorithm() {
            return loader.get();
        }
    }

    private static final List<Entry> ENTRIES = List.of(
            new Entry(
                    "kmeans",
                    "Round clusters, by k-means",
                    "customers.csv -k 8 --scale standard -o clusters.csv",
                    () -> KMeans.ALGORITHM),
            new Entry(
                    "soft-kmeans",
                    "Round clusters, with each row's share in each",
                    "customers.csv -k 8 --scale standard --save segments.latent",
                    () -> SoftKMeans.ALGORITHM),
            new Entry(
                    "gmm",
                    "Stretched or overlapping clusters, by a Gaussian mixture",
                    "customers.csv -k auto -o clusters.csv",
                    () -> GaussianMixture.ALGORITHM),
            new Entry(
                    "hclust",
                    "A tree of clusters, by agglomeration",
                    "samples.csv --linkage average -k 5 -o clusters.csv",
                    () -> Agglomerative.ALGORITHM),
            new Entry(
                    "hdbscan",
                    "Dense clusters of any shape, and the noise between them",
                    "places.csv --min-cluster-size 20 -o clusters.csv",
                    () -> Hdbscan.ALGORITHM),
            new Entry(
                    "som",
                    "A self-organising map",
                    "customers.csv --grid 20x30 --scale standard -o units.csv",
                    () -> Som.ALGORITHM),
            new Entry(
                    "kde",
                    "A kernel density estimate",
                    "readings.csv --bandwidth cv -o densities.csv",
                    () -> KernelDensity.ALGORITHM),
            new Entry(
                    "index",
                    "An index of rows, for search",
                    "vectors.npy --metric cosine --save vectors.latent",
                    () -> Index.ALGORITHM),
            new Entry(
                    "pca",
                    "Principal components",
                    "measurements.csv -k 2 --scale standard -o scores.csv",
                    () -> Pca.ALGORITHM),
            new Entry(
                    "svd",
                    "Leading singular values and vectors",
                    "documents.mtx -k 100 -o topics.npy",
                    () -> Svd.ALGORITHM),
            new Entry(
                    "eigen",
                    "Leading eigenpairs of a symmetric matrix",
                    "graph.mtx -k 5 -o vectors.csv",
                    () -> Eigen.ALGORITHM),
            new Entry(
                    "project",
                    "Fewer columns, by a random projection",
                    "wide.npy --epsilon 0.2 -o narrow.npy",
                    () -> RandomProjection.ALGORITHM),
            new Entry("ica", "Independent sources, by FastICA", "party.wav -k 3 -o voice.wav", () -> Ica.ALGORITHM),
            new Entry(
                    "tsne",
                    "A map that keeps neighbours together, by t-SNE",
                    "digits.csv --perplexity 30 -o map.csv",
                    () -> Tsne.ALGORITHM),
            new Entry(
                    "isomap",
                    "A map that keeps distances along the data",
                    "roll.csv --neighbors 10 -o map.csv",
                    () -> Isomap.ALGORITHM),
            new Entry(
                    "lle",
                    "A map by locally linear embedding",
                    "roll.csv --neighbors 12 -o map.csv",
                    () -> Lle.ALGORITHM),
            new Entry(
                    "naive-bayes",
                    "A Gaussian naive Bayes classifier",
                    "penguins.csv --target species --scale standard --reduce pca:k=3 --save species.latent",
                    () -> NaiveBayes.ALGORITHM),
            new Entry(
                    "markov",
                    "The chance of each symbol, given the few before it",
                    "visits.txt --order 2 --smoothing 0.1 --save visits.latent",
                    () -> Markov.ALGORITHM),
            new Entry(
                    "hmm",
                    "A hidden Markov model: the unseen state behind each step",
                    "returns.csv -k 2 -o spells.csv",
                    () -> Hmm.ALGORITHM),
            new Entry(
                    "tagger",
                    "A hidden Markov model counted from tagged sequences",
                    "treebank.conllu --target upos --save tagger.latent",
                    () -> Tagger.ALGORITHM),
            new Entry(
                    "sequence-classifier",
                    "Classes for whole sequences, from a Markov model or an HMM of each",
                    "frames.csv --sequence-column recording --target word -k 5 --save words.latent",
                    () -> SequenceClassifier.ALGORITHM),
            new Entry(
                    "word2vec",
                    "Word vectors from text",
                    "corpus.txt -o vectors.bin --save words.latent",
                    () -> Word2Vec.ALGORITHM),
            new Entry(
                    "autoencoder",
                    "A short code for each row, from which a network rebuilds it",
                    "images.npy --layers 256,32 -o codes.npy --save codes.latent",
                    () -> Autoencoder.ALGORITHM),
            new Entry(
                    "vae",
                    "A variational autoencoder: codes, likelihoods and new rows",
                    "images.npy --layers 400,20 --save vae.latent",
                    () -> Vae.ALGORITHM),
            new Entry(
                    "gan",
                    "A generative adversarial network, which draws rows like the data",
                    "customers.csv --save gan.latent",
                    () -> Gan.ALGORITHM),
            new Entry(
                    "rbm",
                    "A restricted Boltzmann machine: binary features, energies and new rows",
                    "images.npy -k 256 -o features.npy",
                    () -> Rbm.ALGORITHM),
            new Entry(
                    "dbn",
                    "A deep belief network: stacked RBMs, which may be fine-tuned as one",
                    "images.npy --layers 256,64 --fine-tune 5 -o features.npy",
                    () -> Dbn.ALGORITHM),
            new Entry(
                    "classifier",
                    "Classes from a few labels, on layers that were pretrained on all rows",
                    "digits.csv --target digit -o classes.csv",
                    () -> Classifier.ALGORITHM),
            new Entry(
                    "boltzmann",
                    "A fully connected Boltzmann machine of up to 20 binary units",
                    "answers.csv -k 2 --save answers.latent",
                    () -> Boltzmann.ALGORITHM),
            new Entry(
                    "mrf",
                    "Cleans a noisy black and white PNG, with a Markov random field",
                    "noisy.png -o clean.png",
                    () -> Mrf.ALGORITHM),
            new Entry(
                    "als",
                    "Recommend by matrix factorization of ratings, clicks or counts",
                    "ratings.csv --save films.latent",
                    () -> Als.ALGORITHM),
            new Entry(
                    "neighbors",
                    "Recommend from similar items or users, with reasons",
                    "ratings.csv --by item --save films.latent",
                    () -> Neighbors.ALGORITHM),
            new Entry(
                    "popular",
                    "Recommend the most popular or best rated items",
                    "ratings.csv --half-life 30 --save films.latent",
                    () -> Popular.ALGORITHM),
            new Entry(
                    "autorec",
                    "Recommend by an autoencoder of ratings",
                    "ratings.csv --save films.latent",
                    () -> AutoRec.ALGORITHM),
            new Entry(
                    "rbm-ratings",
                    "Recommend by a Boltzmann machine of ratings",
                    "ratings.csv --save films.latent",
                    () -> RatingsRbm.ALGORITHM),
            new Entry(
                    "associations",
                    "Find products that are bought together",
                    "baskets.csv --min-support 0.01 -o rules.csv",
                    () -> Associations.ALGORITHM));

    private Catalogue() {}

    public static List<Entry> entries() {
        return ENTRIES;
    }

    public static Optional<Entry> find(String name) {
        for (Entry entry : ENTRIES) {
            if (entry.name().equals(name)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }
}
