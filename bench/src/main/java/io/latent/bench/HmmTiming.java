package io.latent.bench;

import io.latent.io.SequenceFiles;
import io.latent.io.TableReader;
import io.latent.sequence.Hmm;
import io.latent.sequence.HmmModel;
import io.latent.sequence.Sequences;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times a hidden Markov model's fit, its scoring and its decoding. */
public final class HmmTiming {
    private HmmTiming() {}

    /** Takes the file, and options with their values. */
    public static void main(String[] words) throws IOException {
        var estimator = Hmm.ALGORITHM.estimator(
                Timing.options(Hmm.ALGORITHM, List.of(words).subList(1, words.length)));
        Sequences data = read(Path.of(words[0]));
        HmmModel model = estimator.fit(data);
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put("fit", Timing.seconds(() -> estimator.fit(data)));
        seconds.put("score", Timing.seconds(() -> model.score(data)));
        seconds.put("predict", Timing.seconds(() -> model.predict(data)));
        Timing.print(seconds);
    }

    private static Sequences read(Path path) throws IOException {
        if (!path.toString().endsWith(".txt")) {
            return Sequences.of(TableReader.defaults().read(path).toMatrix());
        }
        try (BufferedReader text = TableReader.defaults().openText(path)) {
            return SequenceFiles.readLines(text, false);
        }
    }
}
