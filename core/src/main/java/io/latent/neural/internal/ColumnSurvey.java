package io.latent.neural.internal;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.neural.Units;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/** The range, mean and spread of each column's observed cells. */
public final class ColumnSurvey {
    private static final double LARGEST_USABLE = 1e150;
    private static final double MOST_OF_THE_RANGE = 0.9;

    private final double[] anchor;
    private final double[] least;
    private final double[] most;
    private final double[] sums;
    private final double[] squares;
    private final int[] gaps;
    private int rows;

    private ColumnSurvey(double[] anchor) {
        this.anchor = anchor;
        least = anchor.clone();
        most = anchor.clone();
        sums = new double[anchor.length];
        squares = new double[anchor.length];
        gaps = new int[anchor.length];
    }

    /** Surveys a matrix, which may have gaps, but no infinite cell and no empty column. */
    public static ColumnSurvey of(Matrix data, Context context) {
        requireUsable(data, data.columns(), context);
        double[] anchor = firstObserved(data);
        return Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .reduce(
                        context,
                        () -> new ColumnSurvey(anchor),
                        (survey, from, to) -> {
                            double[] cells = new double[anchor.length];
                            for (int row = from; row < to; row++) {
                                data.copyRow(row, cells);
                                survey.add(cells);
                            }
                        },
                        ColumnSurvey::merge);
    }

    /** Throws unless the data has so many columns, and each cell is either missing or usable. */
    public static void requireUsable(Matrix data, int columns, Context context) {
        if (data.columns() != columns || !Double.isNaN(data.largestMagnitude(context))) {
            data.requireUsable(columns, context);
            return;
        }
        double[] cells = new double[columns];
        for (int row = 0; row < data.rows(); row++) {
            data.copyRow(row, cells);
            for (int column = 0; column < columns; column++) {
                if (Math.abs(cells[column]) > LARGEST_USABLE) {
                    throw InvalidInputException.of(
                            "row %d, column %d is %s, and values must lie within 1e150 of zero",
                            row + 1, column + 1, cells[column]);
                }
            }
        }
    }

    /** Returns a cell of each column. Sums are taken from it, so that data far from zero keeps its spread. */
    private static double[] firstObserved(Matrix data) {
        double[] anchor = data.row(0);
        for (int column = 0; column < anchor.length; column++) {
            for (int row = 1; Double.isNaN(anchor[column]); row++) {
                if (row == data.rows()) {
                    throw InvalidInputException.of("column %d has no value in any row", column + 1);
                }
                anchor[column] = data.get(row, column);
            }
        }
        return anchor;
    }

    private void add(double[] cells) {
        rows++;
        for (int column = 0; column < cells.length; column++) {
            double value = cells[column];
            if (Double.isNaN(value)) {
                gaps[column]++;
                continue;
            }
            double offset = value - anchor[column];
            sums[column] += offset;
            squares[column] += offset * offset;
            if (value < least[column]) {
                least[column] = value;
            } else if (value > most[column]) {
                most[column] = value;
            }
        }
    }

    private void merge(ColumnSurvey other) {
        rows += other.rows;
        Doubles.addScaled(1, other.sums, sums);
        Doubles.addScaled(1, other.squares, squares);
        Arrays.setAll(gaps, column -> gaps[column] + other.gaps[column]);
        Arrays.setAll(least, column -> Math.min(least[column], other.least[column]));
        Arrays.setAll(most, column -> Math.max(most[column], other.most[column]));
    }

    public int columns() {
        return anchor.length;
    }

    public boolean hasGaps() {
        return Arrays.stream(gaps).anyMatch(count -> count > 0);
    }

    public int observed(int column) {
        return rows - gaps[column];
    }

    /** Returns the nearest value within a column's range, or for NaN its mean. */
    public double confine(double value, int column) {
        return Double.isNaN(value) ? mean(column) : Math.max(least[column], Math.min(most[column], value));
    }

    public double mean(int column) {
        return anchor[column] + sums[column] / (rows - gaps[column]);
    }

    public double variance(int column) {
        double count = rows - gaps[column];
        return Math.max(0, squares[column] / count - Doubles.square(sums[column] / count));
    }

    public double least(int column) {
        return least[column];
    }

    public double most(int column) {
        return most[column];
    }

    /** Returns the least cell of all. */
    public double least() {
        return Arrays.stream(least).min().orElseThrow();
    }

    /** Returns the largest cell of all. */
    public double most() {
        return Arrays.stream(most).max().orElseThrow();
    }

    /** Returns whether the cells look like pixels or flags: from 0, with most columns that vary covering one range. */
    public boolean looksLikePixels() {
        double top = most();
        int varying = 0;
        int covering = 0;
        for (int column = 0; column < columns(); column++) {
            varying += most[column] > least[column] ? 1 : 0;
            covering += least[column] == 0 && most[column] >= MOST_OF_THE_RANGE * top ? 1 : 0;
        }
        return least() == 0 && top >= 0.5 && covering > 1 && 3 * covering > 2 * varying;
    }

    /** Returns whether the columns are to be scaled together. */
    public boolean shares(Units units) {
        return units == Units.AUTO ? looksLikePixels() : units == Units.SHARED;
    }
}
