package io.latent.text;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Ranks;
import io.latent.distance.internal.Shortlist;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores word vectors against people's judgements. A question with an unknown word is skipped, and counted. */
public final class WordBenchmarks {
    /** A score, over the questions that could be asked. */
    public record Score(double value, int asked, int skipped) {}

    /** a is to b as c is to d. */
    public record Analogy(String a, String b, String c, String d) {}

    /** Two words, and how alike people find them. */
    public record Pair(String first, String second, double similarity) {}

    private WordBenchmarks() {}

    /** Returns the share of analogies for which d is the nearest word to b + c - a, among the first so many words. */
    public static Score analogies(WordVectors vectors, List<Analogy> questions, int among, Context context) {
        int words = Math.min(among, vectors.words().size());
        List<int[]> known = questions.stream()
                .map(question -> Stream.of(question.b, question.c, question.a, question.d)
                        .mapToInt(vectors::indexOf)
                        .toArray())
                .filter(rows -> Arrays.stream(rows).allMatch(row -> row >= 0 && row < words))
                .toList();
        requireSome(known.size(), 1, "analogies");
        List<Shortlist> answers = vectors.nearest(
                known.stream().map(rows -> Arrays.copyOf(rows, 3)).toList(), 2, 1, words, context);
        long right = IntStream.range(0, known.size())
                .filter(i -> answers.get(i).sort() == 1 && answers.get(i).id(0) == known.get(i)[3])
                .count();
        return new Score((double) right / known.size(), known.size(), questions.size() - known.size());
    }

    /** Returns Spearman's correlation between the cosines and the people's similarities. */
    public static Score pairs(WordVectors vectors, List<Pair> pairs) {
        List<Pair> known = pairs.stream()
                .filter(pair -> vectors.indexOf(pair.first) >= 0 && vectors.indexOf(pair.second) >= 0)
                .toList();
        requireSome(known.size(), 3, "pairs");
        double[] theirs = Ranks.of(known.stream().mapToDouble(Pair::similarity).toArray());
        double[] ours = Ranks.of(known.stream()
                .mapToDouble(pair -> vectors.similarity(pair.first, pair.second))
                .toArray());
        return new Score(
                Doubles.dot(Doubles.normalised(theirs), Doubles.normalised(ours)),
                known.size(),
                pairs.size() - known.size());
    }

    private static void requireSome(int known, int least, String what) {
        if (known < least) {
            throw InvalidInputException.of(
                    "the vectors have the words of only %d of the %s, which is too few to score", known, what);
        }
    }
}
