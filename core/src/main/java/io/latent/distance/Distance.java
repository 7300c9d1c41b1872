package io.latent.distance;

import io.latent.data.InvalidInputException;

/**
 * How far apart two rows are. It must be symmetric, never negative, 0 between equal rows, and safe to call from several
 * threads. {@link Distances} has the usual ones.
 *
 * @param isMetric whether it is also 0 only between equal rows and obeys the triangle inequality
 */
public record Distance(String name, boolean isMetric, Formula formula) {
    /** The distance between two rows of equal length, which it must not change. */
    @FunctionalInterface
    public interface Formula {
        double between(double[] a, double[] b);
    }

    /** Returns the distance between two rows, or throws if the formula gives no usable one. */
    public double between(double[] a, double[] b) {
        if (a.length != b.length) {
            throw InvalidInputException.of("rows of %d and %d values have no distance", a.length, b.length);
        }
        double distance = formula.between(a, b);
        if (!(distance >= 0 && distance <= Double.MAX_VALUE)) {
            throw InvalidInputException.of("the %s distance gave %s: it must be finite, and 0 or more", name, distance);
        }
        return distance;
    }

    /** Throws, naming the method that asks, unless this is a true metric. */
    public void requireMetric(String method) {
        if (!isMetric) {
            throw InvalidInputException.of(
                    "%s needs a true metric, and the %s distance is not one. For angles, scale the rows to unit length and use euclidean",
                    method, name);
        }
    }
}
