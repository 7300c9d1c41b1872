package io.latent.energy;

import java.util.Arrays;

/**
 * Sums over all the states of a few binary units. A state is a number whose bit i is unit i. Parameters are a symmetric
 * matrix of weights, with the biases on its diagonal.
 */
final class States {
    private States() {}

    /** Writes each state's log-probability. A state's exponent is the sum of the parameters of its subsets. */
    static void logProbabilities(double[][] parameters, double[] into) {
        Arrays.fill(into, 0);
        for (int i = 0; i < parameters.length; i++) {
            for (int j = 0; j <= i; j++) {
                into[(1 << i) | (1 << j)] = parameters[i][j];
            }
        }
        for (int bit = 1; bit < into.length; bit *= 2) {
            addHalves(into, bit, 0, bit);
        }
        LogSum partition = new LogSum();
        Arrays.stream(into).forEach(partition::add);
        double log = partition.value();
        Arrays.setAll(into, state -> into[state] - log);
    }

    /** Replaces each state's value by the sum over the states that include it: for probabilities, its moment. */
    static void sumOverSupersets(double[] values) {
        for (int bit = 1; bit < values.length; bit *= 2) {
            addHalves(values, bit, bit, 0);
        }
    }

    /** In each run of twice the bit, adds the half at one offset to the half at the other. */
    private static void addHalves(double[] values, int bit, int source, int target) {
        for (int run = 0; run < values.length; run += 2 * bit) {
            for (int i = run; i < run + bit; i++) {
                values[i + target] += values[i + source];
            }
        }
    }

    /** Returns the log-probabilities of the first so many states' units, with the higher units summed out. */
    static double[] logMarginals(double[] logProbabilities, int states) {
        if (states == logProbabilities.length) {
            return logProbabilities.clone();
        }
        double[] marginals = new double[states];
        for (int state = 0; state < states; state++) {
            LogSum sum = new LogSum();
            for (int whole = state; whole < logProbabilities.length; whole += states) {
                sum.add(logProbabilities[whole]);
            }
            marginals[state] = sum.value();
        }
        return marginals;
    }
}
