package io.latent.evaluate;

import io.latent.data.InvalidInputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * How far two labellings of the same rows agree. The labels' values mean nothing: only which rows share one.
 *
 * <p>Its cost is linear in the rows. Labellings of different lengths, or of no rows, are refused.
 */
public final class Agreement {
    private final Labels first;
    private final Labels second;
    private final Map<Long, Integer> together = new HashMap<>();

    private Agreement(Labels first, Labels second) {
        this.first = first;
        this.second = second;
        for (int row = 0; row < first.codes().length; row++) {
            together.merge((long) first.codes()[row] * second.count() + second.codes()[row], 1, Integer::sum);
        }
    }

    public static Agreement of(int[] first, int[] second) {
        if (first.length != second.length || first.length == 0) {
            throw InvalidInputException.of("cannot compare %d labels with %d", first.length, second.length);
        }
        return new Agreement(Labels.of(first), Labels.of(second));
    }

    /** Returns the adjusted Rand index (Hubert and Arabie, 1985): 1 for the same grouping, and about 0 by chance. */
    public double adjustedRandIndex() {
        if (isSameGrouping()) {
            return 1;
        }
        double both = together.values().stream().mapToDouble(Agreement::pairs).sum();
        double inFirst =
                Arrays.stream(first.sizes()).mapToDouble(Agreement::pairs).sum();
        double inSecond =
                Arrays.stream(second.sizes()).mapToDouble(Agreement::pairs).sum();
        double expected = inFirst * inSecond / pairs(first.codes().length);
        return (both - expected) / ((inFirst + inSecond) / 2 - expected);
    }

    /** Returns the mutual information, in nats. */
    public double mutualInformation() {
        int[] joint = together.values().stream().mapToInt(count -> count).toArray();
        return Math.max(0, entropy(first.sizes()) + entropy(second.sizes()) - entropy(joint));
    }

    /** Returns the mutual information over the mean of the two entropies: from 0, to 1 for the same grouping. */
    public double normalisedMutualInformation() {
        return isSameGrouping() ? 1 : 2 * mutualInformation() / (entropy(first.sizes()) + entropy(second.sizes()));
    }

    private boolean isSameGrouping() {
        return together.size() == first.count() && together.size() == second.count();
    }

    private double entropy(int[] sizes) {
        double entropy = 0;
        for (int size : sizes) {
            double share = (double) size / first.codes().length;
            entropy -= share * Math.log(share);
        }
        return entropy;
    }

    private static double pairs(int count) {
        return count * (count - 1.0) / 2;
    }
}
