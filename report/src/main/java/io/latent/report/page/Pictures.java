package io.latent.report.page;

import io.latent.data.Column;
import io.latent.data.DenseMatrix;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Tells rows of pixels from other rows by their cells, since pixels often have no names. */
public final class Pictures {
    private static final int SAMPLE_ROWS = 200;
    private static final int SMALLEST_SIDE = 8;
    private static final int LARGEST_SIDE = 128;
    private static final double ALIKE = 0.2;

    private Pictures() {}

    /**
     * Returns whether the columns are the pixels of square pictures, line by line. A pixel is like the one below it, and
     * more so than like one half a line along, which is not true of a series or an embedding of the same length.
     */
    public static boolean areIn(List<? extends Column> columns) {
        int side = (int) Math.sqrt(columns.size());
        if (side * side != columns.size()
                || side < SMALLEST_SIDE
                || side > LARGEST_SIDE
                || !columns.stream()
                        .allMatch(column ->
                                column instanceof NumberColumn numbers && numbers.matrix() instanceof DenseMatrix)) {
            return false;
        }
        int[] rows = Sampling.evenly(columns.get(0).rows(), SAMPLE_ROWS);
        double[][] pixels = columns.stream()
                .map(column -> centred((NumberColumn) column, rows))
                .toArray(double[][]::new);
        return likeness(pixels, side) > Math.max(ALIKE * likeness(pixels, 0), 1.1 * likeness(pixels, side / 2));
    }

    private static double[] centred(NumberColumn column, int[] rows) {
        double mean = Arrays.stream(rows)
                .mapToDouble(column::get)
                .filter(Double::isFinite)
                .average()
                .orElse(0);
        return Arrays.stream(rows)
                .mapToDouble(row -> column.isMissing(row) ? 0 : column.get(row) - mean)
                .toArray();
    }

    /** Returns the mean product of the pixels that lie so many columns apart. */
    private static double likeness(double[][] pixels, int apart) {
        return IntStream.range(apart, pixels.length)
                .mapToDouble(column -> Doubles.dot(pixels[column], pixels[column - apart]))
                .average()
                .orElseThrow();
    }
}
