package io.latent.text;

import io.latent.data.FloatMatrix;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The vectors that {@link Word2Vec} learnt, with what it needs to train them further. */
public final class Word2VecModel extends Model {
    private final WordVectors vectors;
    private final FloatMatrix outputs;
    private final long[] counts;

    Word2VecModel(Options options, FitReport report, WordVectors vectors, FloatMatrix outputs, long[] counts) {
        super(options, report);
        this.vectors = vectors;
        this.outputs = outputs;
        this.counts = counts;
    }

    public WordVectors vectors() {
        return vectors;
    }

    /** Returns how often each word was seen. */
    public long[] counts() {
        return counts.clone();
    }

    FloatMatrix outputs() {
        return outputs;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("vocabulary", counts.length);
        figures.put("words", Arrays.stream(counts).sum());
        figures.put("dimensions", outputs.columns());
        figures.put("epoch_losses", report().objective());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("words", vectors.words())
                .put("counts", counts)
                .put("vectors", vectors.matrix())
                .put("output-weights", outputs);
    }

    static Word2VecModel read(Options options, ModelState state) {
        List<String> words = state.strings("words", ModelState.ANY);
        int dimensions = options.get(Word2Vec.DIMENSIONS);
        return new Word2VecModel(
                options,
                state.report(),
                WordVectors.of(words, state.matrix("vectors", FloatMatrix.class, words.size(), dimensions)),
                state.matrix("output-weights", FloatMatrix.class, words.size(), dimensions),
                state.longs("counts", words.size()));
    }
}
