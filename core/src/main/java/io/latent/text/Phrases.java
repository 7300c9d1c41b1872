package io.latent.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One round of joining neighbouring words that go together, as in new_york (Mikolov et al., 2013). */
final class Phrases implements UnaryOperator<int[]> {
    private final Map<Pair, Integer> joined = new HashMap<>();

    private record Pair(int first, int second) {
        // The usual hash gives very many pairs of small numbers the same value.
        @Override
        public int hashCode() {
            return first * 0x9E3779B1 + second;
        }
    }

    /** Finds the pairs that score above the threshold, and those that are known as phrases already. */
    Phrases(WordStream stream, int minCount, double threshold, Predicate<String> known) {
        Map<Pair, int[]> pairs = new LinkedHashMap<>();
        stream.forEach(chunk -> {
            for (int i = 1; i < chunk.length; i++) {
                if (chunk[i - 1] >= 0
                        && chunk[i] >= 0
                        && Math.min(stream.count(chunk[i - 1]), stream.count(chunk[i])) >= minCount) {
                    pairs.computeIfAbsent(new Pair(chunk[i - 1], chunk[i]), pair -> new int[1])[0]++;
                }
            }
        });
        pairs.forEach((pair, count) -> {
            double chance =
                    (double) stream.count(pair.first) * (double) stream.count(pair.second) / (double) stream.total();
            String phrase = stream.lexicon.word(pair.first) + "_" + stream.lexicon.word(pair.second);
            if ((count[0] - minCount) / chance > threshold || known.test(phrase)) {
                joined.put(pair, stream.lexicon.numberOf(phrase));
            }
        });
    }

    @Override
    public int[] apply(int[] chunk) {
        int[] result = new int[chunk.length];
        int count = 0;
        for (int i = 0; i < chunk.length; ) {
            Integer phrase = i + 1 < chunk.length ? joined.get(new Pair(chunk[i], chunk[i + 1])) : null;
            result[count++] = phrase == null ? chunk[i] : phrase;
            i += phrase == null ? 1 : 2;
        }
        return Arrays.copyOf(result, count);
    }
}
