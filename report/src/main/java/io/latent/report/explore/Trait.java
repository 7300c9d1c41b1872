package io.latent.report.explore;

import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import java.util.Arrays;

/**
 * One measure, in a group and outside it.
 *
 * @param edge the chance that a row of the group is above another row, less the chance that it is below
 */
record Trait(String name, double edge, Side inside, Side outside) {
    private static final double[] QUANTILES = {0.05, 0.25, 0.5, 0.75, 0.95};

    /**
     * The measure in some rows.
     *
     * @param filled the share of its values that are not zero
     * @param isFlag whether they are all 0 or 1
     */
    record Side(double[] quantiles, double filled, boolean isFlag) {
        static Side of(NumberColumn column, int[] rows) {
            double[] sorted = Statistics.sortedValues(column, rows);
            return new Side(
                    Arrays.stream(QUANTILES)
                            .map(share -> Doubles.quantile(sorted, share))
                            .toArray(),
                    (double) Arrays.stream(sorted).filter(value -> value != 0).count() / sorted.length,
                    Arrays.stream(sorted).allMatch(value -> value == 0 || value == 1));
        }

        double median() {
            return quantiles[2];
        }
    }

    /** Returns whether what differs is how often it is there at all, of which medians would say nothing. */
    boolean isPresence() {
        return (inside.isFlag && outside.isFlag) || (inside.median() == 0 && outside.median() == 0);
    }

    String phrase(boolean first) {
        if (isPresence()) {
            return Statistics.shareAgainstRest(
                    inside.filled, name + (inside.isFlag && outside.isFlag ? " = 1" : " other than 0"), outside.filled);
        }
        String how = (Math.abs(edge) > 0.85 ? "very " : "") + (edge > 0 ? "high " : "low ");
        if (inside.median() == outside.median()) {
            return how + name;
        }
        return how + name + (first ? " (typically " : " (") + Statistics.show(inside.median(), outside.median())
                + " against " + Statistics.show(outside.median(), inside.median()) + (first ? " for the rest)" : ")");
    }

    boolean spansMagnitudes() {
        double lowerMedian = Math.min(inside.median(), outside.median());
        return Math.min(inside.quantiles[0], outside.quantiles[0]) >= 0
                && lowerMedian > 0
                && Doubles.largestMagnitude(inside.quantiles, outside.quantiles) > 12 * lowerMedian;
    }
}
