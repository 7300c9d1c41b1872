package io.latent.data.internal;

import java.util.BitSet;
import java.util.SplittableRandom;

/** Picks rows. A pick is distinct row numbers in rising order, and all of them if too many are asked for. */
public final class Sampling {
    private Sampling() {}

    /** Returns a uniform sample without replacement, by Floyd's method. */
    public static int[] uniformly(int rows, int count, SplittableRandom random) {
        if (count >= rows) {
            return all(rows);
        }
        BitSet chosen = new BitSet(rows);
        for (int limit = rows - count; limit < rows; limit++) {
            int row = random.nextInt(limit + 1);
            chosen.set(chosen.get(row) ? limit : row);
        }
        int[] picks = new int[count];
        for (int i = 0, row = chosen.nextSetBit(0); i < count; row = chosen.nextSetBit(row + 1)) {
            picks[i++] = row;
        }
        return picks;
    }

    /** Returns evenly spaced rows. */
    public static int[] evenly(int rows, int count) {
        int[] picks = new int[Math.min(rows, count)];
        for (int i = 0; i < picks.length; i++) {
            picks[i] = (int) ((long) i * rows / picks.length);
        }
        return picks;
    }

    /** Puts the values in a random order, in place. */
    public static void shuffle(int[] values, SplittableRandom random) {
        for (int last = values.length - 1; last > 0; last--) {
            int other = random.nextInt(last + 1);
            int value = values[other];
            values[other] = values[last];
            values[last] = value;
        }
    }

    public static int[] all(int rows) {
        return evenly(rows, rows);
    }
}
