package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.parallel.Context;
import io.latent.testing.Texts;
import io.latent.text.Corpus;
import io.latent.text.Word2Vec;
import io.latent.text.Word2VecModel;
import io.latent.text.WordVectors;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Text, for word vectors. */
final class CorpusSubject implements Subject<Corpus> {
    @Override
    public Corpus ordinary(Terms terms) {
        return ofSize(1, terms);
    }

    @Override
    public Map<String, Corpus> awkward(Terms terms) {
        return Map.of(
                "empty", Corpus.of(""),
                "only punctuation", Corpus.of("... !?\n\n"),
                "one word", Corpus.of("echo ".repeat(500)),
                "two words", Corpus.of("tick tock ".repeat(5000)),
                "a word a line", Corpus.of("tick\ntock\n".repeat(50)),
                "one endless word", Corpus.of("x".repeat(100_000) + " y".repeat(9)),
                "a broken character", Corpus.of("tick \ud83d tock ".repeat(500) + "\ud83d"));
    }

    @Override
    public Object contents(Corpus data) {
        try (BufferedReader text = new BufferedReader(data.open())) {
            return text.lines().toList();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    @Override
    public Map<String, double[][]> outputs(Model model, Corpus data, Context context) {
        return Map.of("vectors", ((Word2VecModel) model).vectors().matrix().toArray());
    }

    @Override
    public void checkResult(Fitted<?> fitted, Corpus data, Terms terms) {
        WordVectors vectors = ((Word2VecModel) fitted.model()).vectors();
        assertThat(fitted.result().numbers("dimension2").get(7))
                .isEqualTo(vectors.vector(fitted.result().column("word").text(7))[1]);
    }

    @Override
    public void checkOneAtATime(Model model, Corpus data, Terms terms) {
        WordVectors vectors = ((Word2VecModel) model).vectors();
        assertThat(vectors.similar("a1", 5))
                .hasSize(5)
                .allSatisfy(match ->
                        assertThat(match.similarity()).isCloseTo(vectors.similarity("a1", match.word()), within(1e-5)));
    }

    /** Text has no units, so its scale is its length. */
    @Override
    public void checkScales(Estimator<Corpus, ?, ?> estimator, Terms terms) {
        for (int lines : new int[] {300, 10_000}) {
            Word2VecModel model = Word2Vec.defaults().dimensions(12).fit(Corpus.of(Texts.topics(lines, 2)));
            assertThat(model.vectors().similar("c3", 5))
                    .allMatch(match -> match.word().startsWith("c"));
        }
    }

    @Override
    public Corpus ofSize(int multiple, Terms terms) {
        return Corpus.of(Texts.topics(1000 * multiple, 1));
    }
}
