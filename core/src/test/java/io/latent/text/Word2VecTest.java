package io.latent.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.parallel.Context;
import io.latent.testing.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Word2VecTest {
    private static final Word2Vec SMALL =
            Word2Vec.defaults().dimensions(16).epochs(5).subsample(0);

    private static List<String> words(String text, Word2Vec.Tokens rule) {
        WordStream stream = new WordStream(Corpus.of(text), rule, 0, Context.defaults());
        List<String> words = new ArrayList<>();
        stream.forEach(
                chunk -> Arrays.stream(chunk).forEach(word -> words.add(word < 0 ? "|" : stream.lexicon.word(word))));
        return words;
    }

    @ParameterizedTest
    @CsvSource({
        "SKIP_GRAM,NEGATIVE_SAMPLING",
        "SKIP_GRAM,HIERARCHICAL_SOFTMAX",
        "CBOW,NEGATIVE_SAMPLING",
        "CBOW,HIERARCHICAL_SOFTMAX"
    })
    void wordsOfATopicComeTogether(Word2Vec.Architecture architecture, Word2Vec.Objective objective) {
        Word2VecModel model =
                SMALL.architecture(architecture).objective(objective).fit(Corpus.of(Texts.topics(2000, 1)));
        for (String word : List.of("a0", "b5", "d9")) {
            assertThat(model.vectors().similar(word, 9))
                    .allMatch(match -> match.word().charAt(0) == word.charAt(0));
        }
        assertThat(model.report().objective().get(4))
                .isLessThan(model.report().objective().get(0));
    }

    @Test
    void theLossOfAHierarchicalSoftmaxReachesTheTextsEntropy() {
        String text = Texts.topics(4000, 1).replace("New York.", "");
        Word2VecModel model = SMALL.objective(Word2Vec.Objective.HIERARCHICAL_SOFTMAX)
                .window(1)
                .learningRate(0.02)
                .fit(Corpus.of(text));
        // Given its neighbour, a word is one of ten that are equally likely.
        assertThat(model.report().objective().get(4)).isCloseTo(Math.log(10), within(0.03));
    }

    @Test
    void negativesAreDrawnByCountToTheThreeQuarters() {
        Targets targets = new Targets.Negatives(new long[] {81, 16, 1, 0, 0}, 1);
        SplittableRandom random = new SplittableRandom(1);
        int[] rows = new int[3];
        double[] shares = new double[5];
        for (int draw = 0; draw < 100_000; draw++) {
            assertThat(targets.of(4, random, rows, new float[3])).isEqualTo(2);
            shares[rows[1]] += 1e-5;
        }
        assertThat(shares).containsExactly(new double[] {27 / 36.0, 8 / 36.0, 1 / 36.0, 0, 0}, within(0.005));
    }

    @Test
    void textInAnyScriptIsCutIntoWords() {
        assertThat(words("Don’t 'STOP', Café cafe\u0301!\nМосква हिन्दी 北京 ภาษาไทย", Word2Vec.Tokens.WORDS))
                .containsExactly("don't", "stop", "café", "café", "|", "москва", "हिन्दी", "北", "京", "ภาษา", "ไทย");
        assertThat(words("New-York, 北京 \u00a0", Word2Vec.Tokens.SPACES)).containsExactly("New-York,", "北京", "\u00a0");
        assertThat(words("one two ".repeat(50_000), Word2Vec.Tokens.WORDS))
                .hasSize(100_000)
                .containsOnly("one", "two");
    }

    @Test
    void aCorpusThatIsStreamedGivesTheSameModelWithItsPhrases() {
        Corpus corpus = Corpus.of(Texts.topics(4000, 1));
        Word2Vec estimator = SMALL.epochs(2).phrases(1).phraseThreshold(20);
        Word2VecModel streamed = new Word2VecFit(estimator.options(), null, Context.defaults()).run(corpus, 100);
        assertThat(streamed.vectors().words()).hasSize(41).contains("new_york");
        assertThat(streamed.vectors().matrix().toArray())
                .isDeepEqualTo(estimator.fit(corpus).vectors().matrix().toArray());
    }

    @Test
    void furtherTrainingKeepsOldWordsAndPlacesNewOnes() {
        Word2VecModel first = SMALL.fit(Corpus.of(Texts.topics(2000, 1)));
        double[] before = first.vectors().vector("a1");
        Word2VecModel second =
                Word2Vec.startingFrom(first).fit(Corpus.of(Texts.topics(500, 2).replace("b3", "novel")));
        assertThat(second.vectors().words())
                .startsWith(first.vectors().words().toArray(new String[0]))
                .endsWith("novel");
        assertThat(second.vectors().similar("novel", 5))
                .allMatch(match -> match.word().startsWith("b"));
        assertThat(second.vectors().vector("b3")).isEqualTo(first.vectors().vector("b3"));
        assertThat(first.vectors().vector("a1")).isEqualTo(before);
        assertThatThrownBy(() -> Word2Vec.startingFrom(first).dimensions(8))
                .hasMessageContaining("dimensions must stay 16");
    }

    @Test
    void analogiesAndPairsAreScoredByTheirDefinitions() {
        WordVectors vectors = WordVectors.of(
                List.of("man", "woman", "king", "queen", "turnip"),
                Matrix.of(new float[][] {{1, 0, 0}, {0, 1, 0}, {1, 0, 1}, {0, 1, 1}, {-1, -2, 0}}));
        List<WordBenchmarks.Analogy> questions = List.of(
                new WordBenchmarks.Analogy("Man", "king", "woman", "queen"),
                new WordBenchmarks.Analogy("man", "king", "woman", "turnip"),
                new WordBenchmarks.Analogy("man", "king", "woman", "absent"));
        assertThat(WordBenchmarks.analogies(vectors, questions, 9, Context.defaults()))
                .isEqualTo(new WordBenchmarks.Score(0.5, 2, 1));
        List<WordBenchmarks.Pair> pairs = List.of(
                new WordBenchmarks.Pair("man", "king", 8),
                new WordBenchmarks.Pair("man", "woman", 9),
                new WordBenchmarks.Pair("man", "turnip", 1));
        assertThat(WordBenchmarks.pairs(vectors, pairs).value()).isCloseTo(0.5, within(1e-12));
        assertThatThrownBy(() -> vectors.similar("swede", 1)).hasMessageContaining("'swede' is not among the 5 words");
        assertThatThrownBy(() -> SMALL.fit(Corpus.of(" \n"))).hasMessage("the text has no words");
    }
}
