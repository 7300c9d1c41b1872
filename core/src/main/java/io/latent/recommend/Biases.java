package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.model.ModelState;
import java.io.Serializable;

/** The biases of all users or all items, with the normal prior that they share. */
final class Biases implements Serializable {
    private static final double FIRST_PENALTY = 5;
    private static final double LEAST_VARIANCE = 1e-6;

    final float[] values;
    /** How far each one's prior lies from the centre, during a fit that knows of {@link Leanings}. */
    final float[] leanings;
    /** The prior's mean, which is the bias of one who is unknown. */
    double centre;
    /** The weight of the prior, in ratings. */
    double penalty = FIRST_PENALTY;

    Biases(int count) {
        this(new float[count]);
    }

    private Biases(float[] values) {
        this.values = values;
        leanings = new float[values.length];
    }

    /** Returns the same prior over other values, which it takes over. */
    Biases over(float[] others) {
        Biases same = new Biases(others);
        same.centre = centre;
        same.penalty = penalty;
        return same;
    }

    double of(int number) {
        return number < 0 ? centre : values[number];
    }

    /** Returns the best bias for so many ratings that leave this sum unexplained. */
    float best(double sum, int count, float leaning) {
        return (float) ((sum + penalty * (centre + leaning)) / (count + penalty));
    }

    /**
     * Fits the prior to the biases, as a step of EM, and returns the mean variance of a rating's bias.
     *
     * @param cells a row for each bias
     */
    double learn(SparseMatrix cells, double noise, boolean penaltyIsFixed) {
        return learn(sums(cells), noise, penaltyIsFixed);
    }

    /** Returns what the prior is fitted from. The sums of several sets of rows add up. */
    double[] sums(SparseMatrix cells) {
        double sum = 0;
        double squares = 0;
        double determined = 0;
        for (int row = 0; row < values.length; row++) {
            int count = cells.start(row + 1) - cells.start(row);
            sum += values[row] - leanings[row];
            squares += Doubles.square(values[row] - leanings[row] - centre);
            determined += count / (count + penalty);
        }
        return new double[] {values.length, cells.entries(), sum, squares, determined};
    }

    /** Fits the prior to the {@link #sums} of all rows. */
    double learn(double[] sums, double noise, boolean penaltyIsFixed) {
        double rows = sums[0];
        double entries = sums[1];
        double squares = sums[3];
        double determined = sums[4];
        centre = sums[2] / rows;
        if (!penaltyIsFixed) {
            // MacKay's form of the update, which settles in far fewer steps than the plain one.
            penalty = noise / Math.max(LEAST_VARIANCE, squares / determined);
        }
        return noise * determined / entries;
    }

    void write(ModelState state, String side) {
        state.put(side + "-biases", values).put(side + "-bias-prior", centre, penalty);
    }

    static Biases read(ModelState state, String side, int count) {
        Biases biases = new Biases(count);
        System.arraycopy(state.floats(side + "-biases", count), 0, biases.values, 0, count);
        double[] prior = state.doubles(side + "-bias-prior", 2);
        biases.centre = prior[0];
        biases.penalty = prior[1];
        return biases;
    }
}
