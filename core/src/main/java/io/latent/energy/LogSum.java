package io.latent.energy;

/** The log of a sum, whose terms come as their logs. */
final class LogSum {
    private double largest = Double.NEGATIVE_INFINITY;
    private double scaledSum;

    void add(double log) {
        if (log > largest) {
            scaledSum = scaledSum * Math.exp(largest - log) + 1;
            largest = log;
        } else if (log > Double.NEGATIVE_INFINITY) {
            scaledSum += Math.exp(log - largest);
        }
    }

    void merge(LogSum other) {
        add(other.value());
    }

    double value() {
        return largest + Math.log(scaledSum);
    }
}
