package io.latent.bench;

import io.latent.text.Corpus;
import io.latent.text.Word2Vec;
import io.latent.text.WordVectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times word2vec's fit, and one search for similar words. */
public final class Word2VecTiming {
    private Word2VecTiming() {}

    /** Takes the file, and options with their values. */
    public static void main(String[] words) {
        var estimator = Word2Vec.ALGORITHM.estimator(
                Timing.options(Word2Vec.ALGORITHM, List.of(words).subList(1, words.length)));
        List<WordVectors> fitted = new ArrayList<>();
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put(
                "fit",
                Timing.seconds(() ->
                        fitted.add(estimator.fit(Corpus.of(Path.of(words[0]))).vectors())));
        WordVectors vectors = fitted.get(0);
        seconds.put(
                "similar",
                Timing.secondsEach(20, word -> vectors.similar(vectors.words().get(word), 10)));
        Timing.print(seconds);
    }
}
