package io.latent.text;

import io.latent.data.internal.Doubles;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The output rows that a prediction of a word is scored on, each with the answer that it should give. */
sealed interface Targets {
    /** Returns the most that one word has. */
    int most();

    /** Writes the rows, and +1 or -1 for each, and returns their number. */
    int of(int word, SplittableRandom random, int[] rows, float[] signs);

    /** The word itself against random others, drawn in constant time by Walker's alias method. */
    final class Negatives implements Targets {
        private final int negatives;
        // For each cell, the chance of its own word in the high half, and the other word in the low.
        private final long[] cells;

        Negatives(long[] counts, int negatives) {
            this.negatives = negatives;
            double[] masses = Arrays.stream(counts)
                    .mapToDouble(count -> Math.pow((double) count, 0.75))
                    .toArray();
            double[] left = Doubles.scaled(masses.length / Doubles.sum(masses), masses);
            Deque<Integer> light = new ArrayDeque<>();
            Deque<Integer> heavy = new ArrayDeque<>();
            cells = new long[counts.length];
            for (int word = 0; word < cells.length; word++) {
                cells[word] = word;
                (left[word] < 1 ? light : heavy).push(word);
            }
            while (!light.isEmpty() && !heavy.isEmpty()) {
                int word = light.pop();
                int other = heavy.pop();
                cells[word] = (long) (left[word] * 0x1p31) << 32 | other;
                left[other] -= 1 - left[word];
                (left[other] < 1 ? light : heavy).push(other);
            }
        }

        @Override
        public int most() {
            return negatives + 1;
        }

        @Override
        public int of(int word, SplittableRandom random, int[] rows, float[] signs) {
            rows[0] = word;
            signs[0] = 1;
            int count = 1;
            for (int draw = 0; draw < negatives; draw++) {
                long bits = random.nextLong();
                int cell = (int) (((bits >>> 32) * cells.length) >>> 32);
                rows[count] = (bits & Integer.MAX_VALUE) < cells[cell] >> 32 ? cell : (int) cells[cell];
                signs[count] = -1;
                count += rows[count] == word ? 0 : 1;
            }
            return count;
        }
    }

    /** The forks on the way from the word to the root of a Huffman tree, on which common words lie shallow. */
    final class Tree implements Targets {
        private final int words;
        // Words and then forks. A fork's output row is its number less the words.
        private final int[] parents;
        private final BitSet rightChildren = new BitSet();

        Tree(long[] counts) {
            words = counts.length;
            long[] weights = Arrays.copyOf(counts, 2 * words - 1);
            parents = new int[weights.length];
            PriorityQueue<Integer> roots = new PriorityQueue<>(
                    Comparator.<Integer>comparingLong(node -> weights[node]).thenComparing(node -> node));
            IntStream.range(0, words).forEach(roots::add);
            for (int fork = words; fork < weights.length; fork++) {
                int left = roots.remove();
                int right = roots.remove();
                weights[fork] = weights[left] + weights[right];
                parents[left] = fork;
                parents[right] = fork;
                rightChildren.set(right);
                roots.add(fork);
            }
        }

        /** A path of n forks needs counts that sum to the nth Fibonacci number, which a long bounds. */
        @Override
        public int most() {
            return 96;
        }

        @Override
        public int of(int word, SplittableRandom random, int[] rows, float[] signs) {
            int count = 0;
            for (int node = word; node < parents.length - 1; node = parents[node]) {
                rows[count] = parents[node] - words;
                signs[count++] = rightChildren.get(node) ? 1 : -1;
            }
            return count;
        }
    }
}
