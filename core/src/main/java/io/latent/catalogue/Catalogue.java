package io.latent.catalogue;

import io.latent.decompose.Pca;
import io.latent.kmeans.KMeans;
import io.latent.model.Algorithm;
import io.latent.text.Word2Vec;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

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

    private static final List<Entry> ENTRIES = Stream.of(
                    List.of(
                            new Entry(
                                    "kmeans",
                                    "Round clusters, by k-means",
                                    "customers.csv -k 8 --scale standard -o clusters.csv",
                                    () -> KMeans.ALGORITHM),
                            new Entry(
                                    "pca",
                                    "Principal components",
                                    "measurements.csv -k 2 --scale standard -o scores.csv",
                                    () -> Pca.ALGORITHM),
                            new Entry(
                                    "word2vec",
                                    "Word vectors from text",
                                    "corpus.txt -o vectors.bin --save words.latent",
                                    () -> Word2Vec.ALGORITHM)),
                    ClusteringEntries.ALL,
                    DecompositionEntries.ALL,
                    SequenceEntries.ALL,
                    NeuralEntries.ALL,
                    RecommenderEntries.ALL)
            .flatMap(List::stream)
            .toList();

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
