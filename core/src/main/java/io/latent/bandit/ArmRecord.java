package io.latent.bandit;

import io.latent.data.internal.Doubles;
import java.util.Arrays;

/** What is known of one arm. The counts are exact; the weights and all that follows them fade with the discount. */
final class ArmRecord {
    /** How many numbers {@link #toRow} gives before those of the regression. */
    static final int FIXED_CELLS = 9;

    long choices;
    long rewards;
    double choiceWeight;
    double rewardWeight;
    double mean;
    double squaredDeviations;
    // The sum of rewards over their propensities, for EXP3.
    double gain;
    double lowest = Double.POSITIVE_INFINITY;
    double highest = Double.NEGATIVE_INFINITY;
    // For LinUCB: the sum of x x', row by row, and then the sum of reward times x.
    double[] regression = {};

    void addReward(double reward) {
        rewards++;
        pool(1, reward, 0);
        lowest = Math.min(lowest, reward);
        highest = Math.max(highest, reward);
    }

    /** Joins another set of rewards by Chan's formula, which does not cancel for rewards far from zero. */
    private void pool(double weight, double otherMean, double otherDeviations) {
        if (weight > 0) {
            double gap = otherMean - mean;
            double share = weight / (rewardWeight + weight);
            squaredDeviations += otherDeviations + gap * gap * rewardWeight * share;
            mean += gap * share;
            rewardWeight += weight;
        }
    }

    /** Adds {@code outer} times x x', and the reward times x. */
    void addFeatures(double[] x, double outer, double reward) {
        int size = x.length;
        regression = regression.length == 0 ? new double[size * size + size] : regression;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                regression[i * size + j] += outer * x[i] * x[j];
            }
            regression[size * size + i] += reward * x[i];
        }
    }

    void fade(double factor) {
        choiceWeight *= factor;
        rewardWeight *= factor;
        squaredDeviations *= factor;
        gain *= factor;
        for (int i = 0; i < regression.length; i++) {
            regression[i] *= factor;
        }
    }

    /** Adds another record, faded by a factor. */
    ArmRecord add(ArmRecord other, double factor) {
        choices += other.choices;
        rewards += other.rewards;
        choiceWeight += factor * other.choiceWeight;
        pool(factor * other.rewardWeight, other.mean, factor * other.squaredDeviations);
        gain += factor * other.gain;
        lowest = Math.min(lowest, other.lowest);
        highest = Math.max(highest, other.highest);
        regression = Arrays.copyOf(regression, Math.max(regression.length, other.regression.length));
        Doubles.addScaled(factor, other.regression, regression);
        return this;
    }

    double[] toRow(int regressionCells) {
        double[] fixed = {
            (double) choices,
            (double) rewards,
            choiceWeight,
            rewardWeight,
            mean,
            squaredDeviations,
            gain,
            rewards == 0 ? 0 : lowest,
            rewards == 0 ? 0 : highest
        };
        double[] row = Arrays.copyOf(fixed, FIXED_CELLS + regressionCells);
        System.arraycopy(regression, 0, row, FIXED_CELLS, regression.length);
        return row;
    }

    static ArmRecord fromRow(double[] row) {
        ArmRecord known = new ArmRecord();
        known.choices = (long) row[0];
        known.rewards = (long) row[1];
        known.choiceWeight = row[2];
        known.rewardWeight = row[3];
        known.mean = row[4];
        known.squaredDeviations = row[5];
        known.gain = row[6];
        if (known.rewards > 0) {
            known.lowest = row[7];
            known.highest = row[8];
        }
        known.regression = Arrays.copyOfRange(row, FIXED_CELLS, row.length);
        return known;
    }
}
