package io.latent.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.model.Model;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;

/** Seeded data, and comparisons. */
final class Samples {
    private Samples() {}

    /** Returns rows round k centres, taken in turn. Their noise has variance 1, and centre c starts with c x gap. */
    static Matrix blobs(int rows, int columns, int k, double gap, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] centres = new double[k][];
        Arrays.setAll(centres, c -> random.doubles(columns, 0, gap).toArray());
        double[][] values = new double[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                values[row][column] = (column == 0 ? row % k * gap : centres[row % k][column]) + random.nextGaussian();
            }
        }
        return Matrix.of(values);
    }

    /** Returns wide rows with few entries. Early columns are the fullest and the largest. */
    static SparseMatrix sparse(int rows, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        SparseMatrix.Builder entries = SparseMatrix.builder();
        for (int entry = 0; entry < 8 * rows; entry++) {
            int column = (int) (columns * Math.pow(random.nextDouble(), 4));
            entries.add(entry / 8, column, 1 + random.nextDouble() * 10 / (1 + column));
        }
        return entries.build(rows, columns);
    }

    static double[][] byFirstColumn(double[][] rows) {
        return Arrays.stream(rows)
                .sorted(Comparator.comparingDouble(row -> row[0]))
                .toArray(double[][]::new);
    }

    static void assertClose(double[][] actual, double[][] expected, double tolerance) {
        assertThat(actual.length).isEqualTo(expected.length);
        for (int row = 0; row < expected.length; row++) {
            assertThat(actual[row]).as("row %d", row).containsExactly(expected[row], within(tolerance));
        }
    }

    static byte[] bytes(Model model) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        model.save(file);
        return file.toByteArray();
    }

    static Path example(String name) {
        return Path.of(System.getProperty("latent.root"), "examples", name);
    }
}
