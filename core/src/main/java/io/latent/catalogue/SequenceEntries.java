package io.latent.catalogue;

import io.latent.sequence.Hmm;
import io.latent.sequence.Markov;
import io.latent.sequence.SequenceClassifier;
import io.latent.sequence.Tagger;
import java.util.List;

/** The algorithms for sequences. */
final class SequenceEntries {
    static final List<Catalogue.Entry> ALL = List.of(
            new Catalogue.Entry(
                    "markov",
                    "The chance of each symbol, given the few before it",
                    "visits.txt --order 2 --smoothing 0.1 --save visits.latent",
                    () -> Markov.ALGORITHM),
            new Catalogue.Entry(
                    "hmm",
                    "A hidden Markov model: the unseen state behind each step",
                    "returns.csv -k 2 -o spells.csv",
                    () -> Hmm.ALGORITHM),
            new Catalogue.Entry(
                    "tagger",
                    "A hidden Markov model counted from tagged sequences",
                    "treebank.conllu --target upos --save tagger.latent",
                    () -> Tagger.ALGORITHM),
            new Catalogue.Entry(
                    "sequence-classifier",
                    "Classes for whole sequences, from a Markov model or an HMM of each",
                    "frames.csv --sequence-column recording --target word -k 5 --save words.latent",
                    () -> SequenceClassifier.ALGORITHM));

    private SequenceEntries() {}
}
