package io.latent.distance;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The usual distances between rows, in double. */
public final class Distances {
    public static final Distance EUCLIDEAN =
            new Distance("euclidean", true, (a, b) -> Math.sqrt(Doubles.squaredDistance(a, b)));

    /** Not a metric: 0 to 2 is further than 0 to 1 and 1 to 2 together. */
    public static final Distance SQUARED = new Distance("squared", false, Doubles::squaredDistance);

    /** The sum of the absolute differences. */
    public static final Distance MANHATTAN = new Distance("manhattan", true, Distances::manhattan);

    /** The largest absolute difference. */
    public static final Distance CHEBYSHEV = new Distance("chebyshev", true, Distances::chebyshev);

    /** 1 - cosine. A row of zeros is at 1 from every other row. Not a metric. */
    public static final Distance COSINE =
            new Distance("cosine", false, (a, b) -> Doubles.squaredDistance(direction(a), direction(b)) / 2);

    /** 1 - Pearson's correlation of the two rows' cells. A constant row is at 1 from every row that varies. Not a metric. */
    public static final Distance CORRELATION =
            new Distance("correlation", false, (a, b) -> COSINE.between(centred(a), centred(b)));

    /** The share of the cells that differ. */
    public static final Distance HAMMING = new Distance("hamming", true, Distances::hamming);

    /** Of the cells that are not zero in either row, the share that are zero in the other. A metric on rows as sets. */
    public static final Distance JACCARD = new Distance("jaccard", true, Distances::jaccard);

    // An eigenvalue of a correlation matrix under this is rounding.
    private static final double FLAT = 1e-10;

    private Distances() {}

    /** Returns (sum |a - b|^p)^(1/p), which is a metric if p is 1 or more. */
    public static Distance minkowski(double power) {
        if (!(power > 0) || Double.isInfinite(power)) {
            throw InvalidInputException.of("power must be a number above 0, not %s", power);
        }
        return new Distance("minkowski", power >= 1, (a, b) -> {
            // Powers of shares of the largest difference cannot overflow.
            double largest = chebyshev(a, b);
            double sum = 0;
            for (int i = 0; i < a.length && largest > 0; i++) {
                sum += Math.pow(Math.abs(a[i] - b[i]) / largest, power);
            }
            return largest * Math.pow(sum, 1 / power);
        });
    }

    /**
     * Returns the distance in standard deviations of data with the given covariance. Directions in which such data does
     * not vary are left out, and it is then a metric only among rows that do not differ in them.
     */
    public static Distance mahalanobis(double[][] covariance) {
        double[][] whitener = whitener(covariance);
        return new Distance("mahalanobis", true, (a, b) -> {
            if (a.length != covariance.length) {
                throw InvalidInputException.of(
                        "the covariance has %d columns, and the rows have %d", covariance.length, a.length);
            }
            double[] gap = a.clone();
            Doubles.addScaled(-1, b, gap);
            double sum = 0;
            for (double[] axis : whitener) {
                sum += Doubles.square(Doubles.dot(axis, gap));
            }
            return Math.sqrt(sum);
        });
    }

    /** Returns the square matrix W for which |W (a - b)| is the Mahalanobis distance. */
    public static double[][] whitener(double[][] covariance) {
        int size = covariance.length;
        Matrix.of(covariance).requireUsable(size, Context.defaults());
        // By way of the correlations, so that no column is lost for having small units.
        double[] inverses = new double[size];
        Arrays.setAll(inverses, i -> covariance[i][i] == 0 ? 0 : 1 / Math.sqrt(Math.abs(covariance[i][i])));
        Eigenpairs pairs = Eigenpairs.of(IntStream.range(0, size)
                .mapToObj(i -> Doubles.scaled(inverses[i], cellByCell(covariance[i], inverses)))
                .toArray(double[][]::new));
        if (pairs.values()[size - 1] < -1e-6) {
            throw new InvalidInputException("this is not a covariance: it gives some direction a negative variance");
        }
        double[][] whitener = new double[size][];
        Arrays.setAll(
                whitener,
                i -> Doubles.scaled(
                        pairs.values()[i] > FLAT ? 1 / Math.sqrt(pairs.values()[i]) : 0,
                        cellByCell(pairs.vectors()[i], inverses)));
        return whitener;
    }

    private static double[] cellByCell(double[] a, double[] b) {
        double[] products = new double[a.length];
        Arrays.setAll(products, i -> a[i] * b[i]);
        return products;
    }

    /** Returns a row of length 1 with one more cell, which is 1 for a row of zeros and otherwise 0. */
    public static double[] direction(double[] row) {
        double[] unit = Arrays.copyOf(Doubles.normalised(row), row.length + 1);
        unit[row.length] = Doubles.largestMagnitude(unit) == 0 ? 1 : 0;
        return unit;
    }

    /** Returns a row less the mean of its cells: exactly zero if they are all alike. */
    public static double[] centred(double[] row) {
        double[] gaps = new double[row.length];
        Arrays.setAll(gaps, i -> row[i] - row[0]);
        double mean = Doubles.sum(gaps) / row.length;
        Arrays.setAll(gaps, i -> gaps[i] - mean);
        return gaps;
    }

    private static double manhattan(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += Math.abs(a[i] - b[i]);
        }
        return sum;
    }

    private static double chebyshev(double[] a, double[] b) {
        double largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }

    private static double hamming(double[] a, double[] b) {
        int differing = 0;
        for (int i = 0; i < a.length; i++) {
            differing += a[i] == b[i] ? 0 : 1;
        }
        return (double) differing / a.length;
    }

    private static double jaccard(double[] a, double[] b) {
        int either = 0;
        int both = 0;
        for (int i = 0; i < a.length; i++) {
            either += a[i] != 0 || b[i] != 0 ? 1 : 0;
            both += a[i] != 0 && b[i] != 0 ? 1 : 0;
        }
        return either == 0 ? 0 : (double) (either - both) / either;
    }
}
