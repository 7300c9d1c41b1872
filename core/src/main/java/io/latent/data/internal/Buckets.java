package io.latent.data.internal;

import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/**
 * A stable counting sort on several threads. Each slice of the entries has its own run of places in every bucket, so the
 * order does not depend on the number of slices.
 */
public final class Buckets {
    private static final int SHORTEST_SLICE = 1 << 16;
    private static final int STRIDE = 1 << 10;

    /** Moves some entries, each to the place {@code next[key]++}. */
    @FunctionalInterface
    public interface Mover {
        void move(int from, int to, int[] next);
    }

    private Buckets() {}

    /** Sorts the first so many entries, whose keys are below the range, and returns where each key's entries start. */
    public static int[] sort(int[] keys, int count, int range, Context context, Mover mover) {
        int slices = Math.max(1, Math.min(context.threads(), count / Math.max(SHORTEST_SLICE, range)));
        int[][] next = new int[slices][range];
        inSlices(count, next, context, (from, to, counts) -> {
            for (int entry = from; entry < to; entry++) {
                counts[keys[entry]]++;
            }
        });
        int[] starts = new int[range + 1];
        for (int key = 0; key < range; key++) {
            starts[key + 1] = allot(next, key, starts[key]);
        }
        inSlices(count, next, context, mover);
        return starts;
    }

    /** Returns where each key's run would start among the first so many keys, and last their count. */
    public static int[] starts(int[] keys, int count, int range) {
        int[] starts = new int[range + 1];
        for (int entry = 0; entry < count; entry++) {
            starts[keys[entry] + 1]++;
        }
        for (int key = 0; key < range; key++) {
            starts[key + 1] += starts[key];
        }
        return starts;
    }

    /** Turns each slice's count of a key into its first place, and returns where the next key starts. */
    private static int allot(int[][] slices, int key, int start) {
        int place = start;
        for (int[] slice : slices) {
            int count = slice[key];
            slice[key] = place;
            place += count;
        }
        return place;
    }

    /** Short strides get the mover compiled as a whole method, and once. */
    private static void inSlices(int count, int[][] next, Context context, Mover mover) {
        int length = count / next.length + 1;
        Blocks.of(count, length).forEach(context, (from, to) -> {
            for (long at = from; at < to; at += STRIDE) {
                mover.move((int) at, (int) Math.min(to, at + STRIDE), next[from / length]);
            }
        });
    }
}
