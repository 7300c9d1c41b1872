package io.latent.distance.internal;

import java.util.Arrays;

/**
 * Keeps the so many lowest of the scores that it is offered, each with its id. A tie goes to the lower id, whatever the
 * order of the offers. For the highest, offer negated scores.
 *
 * <p>Offers are appended, and the list is cut back by selection whenever it has doubled, so an offer takes constant
 * time on average. It is for one thread, and can be cleared and used again.
 */
public final class Shortlist {
    private static final int LEAST_ROOM = 8;

    private final int keep;
    // A score's bits, in an order that integers share, above its id.
    private final long[] keys;
    private int size;
    private float bound = Float.MAX_VALUE;

    public Shortlist(int keep) {
        this.keep = keep;
        keys = new long[keep + Math.max(keep, LEAST_ROOM)];
    }

    public void clear() {
        size = 0;
        bound = Float.MAX_VALUE;
    }

    /** Returns a score above which no offer can be kept. */
    public float bound() {
        return bound;
    }

    /** Offers a score with an id of 0 or more. Positive infinity and NaN are never kept. */
    public void offer(float score, int id) {
        if (score <= bound) {
            keys[size++] = (long) ordered(Float.floatToRawIntBits(score)) << 32 | id;
            if (size == keys.length) {
                cut();
            }
        }
    }

    /** Drops all but the lowest, which stay in no order, and returns how many they are. */
    public int cut() {
        if (size >= keep && keep > 0) {
            select(keys, 0, size, keep - 1);
            bound = score(keep - 1);
        }
        size = Math.min(size, keep);
        return size;
    }

    /** Drops all but the lowest, puts them in rising order, and returns how many they are. */
    public int sort() {
        Arrays.sort(keys, 0, cut());
        return size;
    }

    public int id(int rank) {
        return (int) keys[rank];
    }

    public float score(int rank) {
        return Float.intBitsToFloat(ordered((int) (keys[rank] >> 32)));
    }

    /** Turns a float's bits into an integer of the same order, and back. */
    static int ordered(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }

    /** Hoare's selection among distinct keys: puts one in its sorted place, with the lower ones before it. */
    static void select(long[] keys, int from, int to, int place) {
        int left = from;
        int right = to;
        for (long turn = 1; right - left > 1; turn++) {
            // A pivot at a scrambled place, so that no order of the keys is slow.
            long scrambled = (turn * 0x9E3779B97F4A7C15L) >>> 33;
            int pivot = left + (int) ((scrambled * (right - left)) >>> 31);
            int split = partition(keys, left, right - 1, pivot);
            if (split == place) {
                return;
            }
            left = split < place ? split + 1 : left;
            right = split > place ? split : right;
        }
    }

    /** Lomuto's partition, with arithmetic in place of the branch, which would be mispredicted half the time. */
    private static int partition(long[] keys, int from, int last, int pivotPlace) {
        long pivot = keys[pivotPlace];
        keys[pivotPlace] = keys[last];
        int split = from;
        for (int i = from; i < last; i++) {
            long key = keys[i];
            keys[i] = keys[split];
            keys[split] = key;
            // The sign of the difference, corrected for overflow.
            long gap = key - pivot;
            split += (int) ((gap ^ ((key ^ pivot) & (gap ^ key))) >>> 63);
        }
        keys[last] = keys[split];
        keys[split] = pivot;
        return split;
    }
}
