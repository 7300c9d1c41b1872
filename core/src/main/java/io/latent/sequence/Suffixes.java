package io.latent.sequence;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.ModelState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Guesses a word's tag from its shape and its last letters, as rare words with the same ones were tagged (after Brants,
 * 2000). Each longer ending refines the guess of the one before.
 *
 * @param counts for each ending, how many rare words had each tag
 * @param totals how often each tag occurred
 */
record Suffixes(Alphabet endings, double[][] counts, double[] totals) {
    private static final int LONGEST = 4;
    private static final int RARE = 10;
    // A shorter ending's guess weighs as much as this many words.
    private static final double PRIOR_WORDS = 4;

    /** Takes how often each word had each tag. */
    static Suffixes of(List<String> words, double[][] tagCounts) {
        double[] totals = new double[tagCounts[0].length];
        Map<String, double[]> counts = new LinkedHashMap<>();
        counts.put("", new double[totals.length]);
        for (int word = 0; word < words.size(); word++) {
            Doubles.addScaled(1, tagCounts[word], totals);
            double occurrences = Doubles.sum(tagCounts[word]);
            if (occurrences > 0 && occurrences <= RARE) {
                for (String ending : endingsOf(words.get(word))) {
                    Doubles.addScaled(
                            1 / occurrences,
                            tagCounts[word],
                            counts.computeIfAbsent(ending, absent -> new double[totals.length]));
                }
            }
        }
        return new Suffixes(
                new Alphabet(List.copyOf(counts.keySet())), counts.values().toArray(double[][]::new), totals);
    }

    private static List<String> endingsOf(String word) {
        int[] letters = word.toLowerCase(Locale.ROOT).codePoints().toArray();
        String shape = word.codePoints().anyMatch(Character::isDigit)
                ? "9"
                : word.codePoints().noneMatch(Character::isLetter)
                        ? "."
                        : Character.isUpperCase(word.codePointAt(0)) ? "A" : "a";
        List<String> endings = new ArrayList<>(List.of(""));
        for (int length = 0; length <= Math.min(LONGEST, letters.length); length++) {
            endings.add(shape + new String(letters, letters.length - length, length));
        }
        return endings;
    }

    /** Returns the chance of each tag, given only a word's spelling. */
    double[] guess(String word) {
        double[] guess = Chances.of(totals, 1);
        for (String ending : endingsOf(word)) {
            int row = endings.find(ending);
            if (row >= 0) {
                guess = Doubles.scaled(PRIOR_WORDS, guess);
                Doubles.addScaled(1, counts[row], guess);
                guess = Chances.of(guess, 0);
            }
        }
        return guess;
    }

    /** Returns the chance that each tag gives an unknown word, as if that had been seen once. */
    double[] likelihoods(String word) {
        double[] guess = guess(word);
        Arrays.setAll(guess, tag -> guess[tag] / (totals[tag] + 1));
        return guess;
    }

    void write(ModelState state) {
        state.put("suffixes", endings.symbols())
                .put("suffix-counts", Matrix.of(counts))
                .put("tag-counts", totals);
    }

    static Suffixes read(ModelState state, int k) {
        Alphabet endings = new Alphabet(state.strings("suffixes", ModelState.ANY));
        return new Suffixes(endings, state.rows("suffix-counts", endings.size(), k), state.doubles("tag-counts", k));
    }
}
