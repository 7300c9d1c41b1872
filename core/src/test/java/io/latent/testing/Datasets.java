package io.latent.testing;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.linalg.internal.Tiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Seeded data for tests, and the example files. */
public final class Datasets {
    /** Rows with the blob that each was drawn from. */
    public record Blobs(double[][] rows, int[] labels, double[][] centres) {
        public Matrix matrix() {
            return Matrix.of(rows);
        }
    }

    private Datasets() {}

    public static double[][] normal(int rows, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] values = new double[rows][columns];
        for (double[] row : values) {
            Arrays.setAll(row, column -> random.nextGaussian());
        }
        return values;
    }

    public static double[][] uniform(int rows, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] values = new double[rows][];
        Arrays.setAll(values, row -> random.doubles(columns).toArray());
        return values;
    }

    /** Returns equal blobs of standard deviation 1, whose random centres lie at least a gap apart. */
    public static Blobs blobs(int count, int rowsEach, int columns, double gap, long seed) {
        int[] sizes = new int[count];
        Arrays.fill(sizes, rowsEach);
        return blobs(sizes, columns, gap, seed);
    }

    public static Blobs blobs(int[] sizes, int columns, double gap, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<double[]> centres = new ArrayList<>();
        for (double side = gap / Math.sqrt(columns); centres.size() < sizes.length; side *= 1.002) {
            double[] centre = random.doubles(columns, 0, side).toArray();
            if (centres.stream().allMatch(other -> Doubles.squaredDistance(centre, other) >= gap * gap)) {
                centres.add(centre);
            }
        }
        int[] labels = IntStream.range(0, sizes.length)
                .flatMap(blob -> IntStream.generate(() -> blob).limit(sizes[blob]))
                .toArray();
        Sampling.shuffle(labels, random);
        double[][] rows = normal(labels.length, columns, random.nextLong());
        for (int row = 0; row < rows.length; row++) {
            Doubles.addScaled(1, centres.get(labels[row]), rows[row]);
        }
        return new Blobs(rows, labels, centres.toArray(new double[0][]));
    }

    /** Returns a copy with a function applied to each cell. */
    public static double[][] map(double[][] rows, DoubleUnaryOperator function) {
        return Arrays.stream(rows)
                .map(row -> Arrays.stream(row).map(function).toArray())
                .toArray(double[][]::new);
    }

    public static FloatMatrix floats(double[][] rows) {
        return FloatMatrix.copyOf(Tiles.of(rows));
    }

    /** Returns the four measurements of the 342 penguins that have them, labelled by species. */
    public static Blobs penguins() {
        return example("penguins.csv", 2, 6);
    }

    /** Returns the 1,797 images of 64 pixels, labelled by digit. */
    public static Blobs digits() {
        return example("digits.csv", 1, 65);
    }

    private static Blobs example(String name, int fromColumn, int toColumn) {
        try {
            List<String[]> lines =
                    Files.readAllLines(Path.of(System.getProperty("latent.root"), "examples", name)).stream()
                            .skip(1)
                            .map(line -> line.split(",", -1))
                            .filter(cells -> !cells[fromColumn].isEmpty())
                            .toList();
            double[][] rows = lines.stream()
                    .map(cells -> Arrays.stream(cells, fromColumn, toColumn)
                            .mapToDouble(Double::parseDouble)
                            .toArray())
                    .toArray(double[][]::new);
            Column labels = new TextColumn(
                    "label", lines.stream().map(cells -> cells[0]).toList());
            return new Blobs(rows, Categories.of(labels).codes(), new double[0][]);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
