package io.latent.data.internal;

import java.util.Arrays;

/** Places in sorted order, for statistics that must not depend on a column's scale or tails. */
public final class Ranks {
    private Ranks() {}

    /** Returns each value's rank as a share, from -1/2 to 1/2. Equal values share a rank, and NaN stays NaN. */
    public static double[] of(double[] values) {
        double[] sorted = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        double[] ranks = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            double value = values[i];
            ranks[i] = Double.isNaN(value)
                    ? value
                    : (below(sorted, value) + below(sorted, Math.nextUp(value))) / 2.0 / sorted.length - 0.5;
        }
        return ranks;
    }

    /** Returns how many of the sorted values are under a limit. */
    public static int below(double[] sorted, double limit) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
