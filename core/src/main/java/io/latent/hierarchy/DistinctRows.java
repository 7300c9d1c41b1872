package io.latent.hierarchy;

import io.latent.data.Matrix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The distinct rows of a matrix, which a tree can be built on with no time lost on ties among copies.
 *
 * @param firsts the first row of each kind
 * @param counts how many rows each kind has
 * @param kinds each row's kind
 */
record DistinctRows(int[] firsts, int[] counts, int[] kinds) {
    static DistinctRows of(Matrix data) {
        Map<Key, Integer> known = new HashMap<>();
        int[] firsts = new int[data.rows()];
        int[] counts = new int[data.rows()];
        int[] kinds = new int[data.rows()];
        for (int row = 0; row < data.rows(); row++) {
            int next = known.size();
            kinds[row] = known.computeIfAbsent(new Key(data, row, hash(data.row(row))), key -> next);
            if (counts[kinds[row]]++ == 0) {
                firsts[kinds[row]] = row;
            }
        }
        return new DistinctRows(Arrays.copyOf(firsts, known.size()), Arrays.copyOf(counts, known.size()), kinds);
    }

    // Whole numbers differ only in their top bits, which the usual hash of an array mixes badly.
    private static int hash(double[] cells) {
        long hash = 0;
        for (double cell : cells) {
            hash = Long.rotateLeft(hash + Double.doubleToRawLongBits(cell), 31) * 0x9E3779B97F4A7C15L;
        }
        return Long.hashCode(hash);
    }

    private record Key(Matrix data, int row, int hash) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.hash == hash && Arrays.equals(data.row(row), data.row(key.row));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** Returns links among the kinds as links among all rows, in which copies join first. */
    Links expand(Links amongKinds) {
        Links links = new Links(kinds.length);
        for (int row = 0; row < kinds.length; row++) {
            if (firsts[kinds[row]] != row) {
                links.add(firsts[kinds[row]], row, 0);
            }
        }
        for (int link = 0; link < amongKinds.count(); link++) {
            links.add(firsts[amongKinds.firsts[link]], firsts[amongKinds.seconds[link]], amongKinds.heights[link]);
        }
        return links;
    }
}
