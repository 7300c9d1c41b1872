package io.latent.data.internal;

import java.util.Arrays;

/** Arithmetic on short vectors in double, such as centres and means. */
public final class Doubles {
    private Doubles() {}

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    public static double squaredDistance(double[] a, double[] b) {
        return squaredDistance(a, 0, b);
    }

    public static double squaredDistance(double[] a, int from, double[] b) {
        // Two sums, since one would wait on each addition.
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < b.length - 1; i += 2) {
            even += square(a[from + i] - b[i]);
            odd += square(a[from + i + 1] - b[i + 1]);
        }
        return even + odd + (i < b.length ? square(a[from + i] - b[i]) : 0);
    }

    public static double square(double x) {
        return x * x;
    }

    public static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    public static double sumOfMagnitudes(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += Math.abs(value);
        }
        return sum;
    }

    /** Adds {@code factor * source} to the target. */
    public static void addScaled(double factor, double[] source, double[] target) {
        for (int i = 0; i < source.length; i++) {
            target[i] += factor * source[i];
        }
    }

    /** Returns {@code factor * values}, as a new array. */
    public static double[] scaled(double factor, double[] values) {
        double[] result = new double[values.length];
        addScaled(factor, values, result);
        return result;
    }

    /** Returns a copy of length 1, or of zeros if the vector is zero. */
    public static double[] normalised(double[] values) {
        double norm = Math.sqrt(dot(values, values));
        return scaled(norm == 0 ? 0 : 1 / norm, values);
    }

    public static double largestMagnitude(double[]... rows) {
        double largest = 0;
        for (double[] row : rows) {
            for (double value : row) {
                largest = Math.max(largest, Math.abs(value));
            }
        }
        return largest;
    }

    /** Returns the place of the first largest value. */
    public static int argMax(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            best = values[i] > values[best] ? i : best;
        }
        return best;
    }

    /** Returns the places of the values from smallest to largest, with ties in their own order. */
    public static int[] order(double[] values) {
        Integer[] places = new Integer[values.length];
        Arrays.setAll(places, place -> place);
        Arrays.sort(places, (a, b) -> Double.compare(values[a], values[b]));
        int[] order = new int[values.length];
        Arrays.setAll(order, rank -> places[rank]);
        return order;
    }

    /** Returns the quantile of sorted values, interpolated between the two nearest. */
    public static double quantile(double[] sorted, double share) {
        double place = share * (sorted.length - 1);
        int below = (int) place;
        int above = Math.min(below + 1, sorted.length - 1);
        return sorted[below] + (place - below) * (sorted[above] - sorted[below]);
    }

    public static double[][] copy(double[][] rows) {
        double[][] copy = new double[rows.length][];
        Arrays.setAll(copy, row -> rows[row].clone());
        return copy;
    }

    /** Returns the product of two tables. */
    public static double[][] times(double[][] left, double[][] right) {
        double[][] product = new double[left.length][right[0].length];
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < right.length; j++) {
                addScaled(left[i][j], right[j], product[i]);
            }
        }
        return product;
    }

    /** Adds each row of one table to that of another, in place. */
    public static void addRows(double[][] total, double[][] more) {
        for (int row = 0; row < total.length; row++) {
            addScaled(1, more[row], total[row]);
        }
    }

    /** Returns what to divide a column by: its deviation, or a unit of its own size if that is only the rounding of its mean. */
    public static double unitOf(double deviation, double mean) {
        return deviation > 8 * Math.ulp(mean) ? deviation : Math.max(1, Math.abs(mean));
    }
}
