package io.latent.testing;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Matrices whose singular values or eigenvalues are known by construction, in double. */
public final class Spectra {
    private Spectra() {}

    /** Returns random orthonormal rows. */
    public static double[][] orthonormal(int count, int length, long seed) {
        double[][] rows = Datasets.normal(count, length, seed);
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < i; j++) {
                Doubles.addScaled(-Doubles.dot(rows[i], rows[j]), rows[j], rows[i]);
            }
            rows[i] = Doubles.normalised(rows[i]);
        }
        return rows;
    }

    public static double[][] withSingularValues(int rows, int columns, double[] values, long seed) {
        return combine(orthonormal(values.length, rows, seed), values, orthonormal(values.length, columns, seed + 1));
    }

    public static double[][] withEigenvalues(double[] values, long seed) {
        double[][] vectors = orthonormal(values.length, values.length, seed);
        return combine(vectors, values, vectors);
    }

    private static double[][] combine(double[][] left, double[] values, double[][] right) {
        double[][] matrix = new double[left[0].length][right[0].length];
        for (int row = 0; row < matrix.length; row++) {
            for (int i = 0; i < values.length; i++) {
                Doubles.addScaled(values[i] * left[i][row], right[i], matrix[row]);
            }
        }
        return matrix;
    }

    /** Returns one column of a matrix. */
    public static double[] column(Matrix matrix, int column) {
        return IntStream.range(0, matrix.rows())
                .mapToDouble(row -> matrix.get(row, column))
                .toArray();
    }

    /** Returns the size of Pearson's correlation. */
    public static double correlation(double[] a, double[] b) {
        return Math.abs(Doubles.dot(standardised(a), standardised(b)));
    }

    /** Returns the largest correlation of the truth with any column. */
    public static double bestMatch(double[] truth, Matrix found) {
        return IntStream.range(0, found.columns())
                .mapToDouble(i -> correlation(truth, column(found, i)))
                .max()
                .orElseThrow();
    }

    private static double[] standardised(double[] values) {
        double mean = Doubles.sum(values) / values.length;
        return Doubles.normalised(
                Arrays.stream(values).map(value -> value - mean).toArray());
    }
}
