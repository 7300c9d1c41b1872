package io.latent.neural.internal;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.neural.Loss;
import io.latent.neural.Units;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How a network sees a matrix's cells: as {@code (x - origin) / unit}, either standardised or from 0 to 1. A missing cell
 * stays NaN.
 */
public final class Cells {
    // A new cell may be any distance from the fitted ones, and the sums that it enters must stay finite.
    private static final double FURTHEST = 1e9;

    private final double[] origin;
    // 0 for a constant column, which is always rebuilt exactly.
    private final double[] unit;
    private final float[] centre;
    private final boolean bounded;
    private final double[] inverse;
    private final boolean identity;

    private Cells(double[] origin, double[] unit, float[] centre, boolean bounded) {
        this.origin = origin;
        this.unit = unit;
        this.centre = centre;
        this.bounded = bounded;
        inverse = Arrays.stream(unit).map(size -> size == 0 ? 1 : 1 / size).toArray();
        identity = Doubles.sumOfMagnitudes(origin) == 0 && Arrays.stream(unit).allMatch(size -> size == 1);
    }

    /** Returns the view that suits a loss, and notes what it does to the data. */
    public static Cells of(ColumnSurvey survey, Loss loss, Units units, List<String> notes) {
        boolean bounded = loss == Loss.AUTO ? survey.looksLikePixels() : loss == Loss.CROSS_ENTROPY;
        return bounded ? bounded(survey, units, notes) : standardised(survey, units, 1, notes);
    }

    /** Returns cells of mean 0, whose unit is a share of the standard deviation. */
    public static Cells standardised(ColumnSurvey survey, Units units, double share, List<String> notes) {
        boolean shared = survey.shares(units);
        double[] variances = each(survey, survey::variance);
        double common = Doubles.sum(variances) / variances.length;
        notes.add(shared ? "Centred the columns, and scaled them all by one factor." : "Standardised each column.");
        return new Cells(
                each(survey, survey::mean),
                each(survey, column -> share * Math.sqrt(shared ? common : variances[column])),
                new float[survey.columns()],
                false);
    }

    /** Returns cells from 0 to 1: as they are, if they lie there already. */
    public static Cells bounded(ColumnSurvey survey, Units units, List<String> notes) {
        double least = survey.least();
        double most = survey.most();
        boolean inRange = least >= 0 && most <= 1;
        boolean shared = survey.shares(units);
        double[] origin = each(survey, column -> inRange ? 0 : shared ? least : survey.least(column));
        double[] unit = each(survey, column -> inRange ? 1 : (shared ? most : survey.most(column)) - origin[column]);
        if (!inRange) {
            String range = shared
                    ? "the cells, which run from " + Words.number(least, 5) + " to " + Words.number(most, 5) + ","
                    : "each column";
            notes.add("Rescaled " + range
                    + " to run from 0 to 1. A new cell beyond that range is encoded as its end, but scored as odd.");
        }
        float[] centre = new float[origin.length];
        for (int column = 0; column < centre.length; column++) {
            centre[column] = unit[column] == 0 ? 0 : (float) ((survey.mean(column) - origin[column]) / unit[column]);
        }
        return new Cells(origin, unit, centre, true);
    }

    /** Returns a view with one origin and one unit for every column. */
    public static Cells uniform(int columns, double origin, double unit) {
        return new Cells(
                DoubleStream.generate(() -> origin).limit(columns).toArray(),
                DoubleStream.generate(() -> unit).limit(columns).toArray(),
                new float[columns],
                false);
    }

    private static double[] each(ColumnSurvey survey, IntToDoubleFunction value) {
        return IntStream.range(0, survey.columns()).mapToDouble(value).toArray();
    }

    public int columns() {
        return origin.length;
    }

    /** Returns whether cells run from 0 to 1, so that a network gives their logits. */
    public boolean isBounded() {
        return bounded;
    }

    /** Returns each column's mean as the network sees it, not a copy. */
    public float[] centre() {
        return centre;
    }

    /** Returns what a network should give for each column when it knows nothing of the row. */
    public float[] baseline() {
        float[] outputs = new float[columns()];
        for (int column = 0; bounded && column < outputs.length; column++) {
            double mean = Math.max(1e-3, Math.min(1 - 1e-3, centre[column]));
            outputs[column] = (float) Math.log(mean / (1 - mean));
        }
        return outputs;
    }

    /** Returns what turns a log-density of the network's cell into one of the data's. */
    public double logJacobian(int column) {
        return bounded ? 0 : Math.log(inverse[column]);
    }

    /** Throws unless new rows fit the model's columns, and lie from 0 to 1 if the fitted ones were taken as they came. */
    public void requireUsable(Matrix data, Context context) {
        ColumnSurvey.requireUsable(data, columns(), context);
        double[] cells = new double[columns()];
        for (int row = 0; bounded && identity && row < data.rows(); row++) {
            data.copyRow(row, cells);
            for (int column = 0; column < cells.length; column++) {
                if (cells[column] < 0 || cells[column] > 1) {
                    throw InvalidInputException.of(
                            "row %d, column %d is %s, and this model's Bernoulli likelihood takes values from 0 to 1",
                            row + 1, column + 1, Words.number(cells[column], 5));
                }
            }
        }
    }

    /** Writes one of the data's rows into a row of a tile. */
    public void load(Matrix data, int row, Tile into, int slot) {
        float[] cells = into.data();
        int at = into.start(slot);
        if (data instanceof FloatMatrix floats && identity) {
            System.arraycopy(floats.block(row), floats.offset(row), cells, at, columns());
        } else if (data instanceof SparseMatrix sparse) {
            for (int column = 0; column < origin.length; column++) {
                cells[at + column] = see(0, column);
            }
            for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
                cells[at + sparse.index(entry)] = see(sparse.value(entry), sparse.index(entry));
            }
        } else {
            for (int column = 0; column < origin.length; column++) {
                cells[at + column] = see(data.get(row, column), column);
            }
        }
    }

    /** Returns a value as the network sees it. */
    public float see(double value, int column) {
        double cell = measure(value, column);
        return (float) (bounded ? clip(cell, 0, 1) : cell);
    }

    /** Does the same, but lets a value lie outside the range from 0 to 1. */
    double measure(double value, int column) {
        return clip((value - origin[column]) * inverse[column], -FURTHEST, FURTHEST);
    }

    private static double clip(double value, double lowest, double highest) {
        return value < lowest ? lowest : value > highest ? highest : value;
    }

    /**
     * Returns what a row's log-likelihood loses for the cells that {@link #see} clips, so that a wild one does not pass as
     * ordinary. Beyond each end lies a normal tail, whose deviation is a tenth of the range.
     */
    public double logTails(Matrix data, int row) {
        double sum = 0;
        for (int column = 0; bounded && !identity && column < columns(); column++) {
            double cell = measure(data.get(row, column), column);
            double deviations = 10 * (cell - clip(cell, 0, 1));
            sum -= Double.isNaN(cell) ? 0 : deviations * deviations / 2;
        }
        return sum;
    }

    /** Returns the size of the network's 1 in a column's own units. */
    public double unit(int column) {
        return unit[column];
    }

    /** Returns a network's cell in the data's own units. */
    public double restore(double cell, int column) {
        return origin[column] + unit[column] * cell;
    }

    /** Writes a row of a tile into a matrix, in the data's own units. */
    public void restore(Tile cells, int slot, DenseMatrix into, int row) {
        for (int column = 0; column < origin.length; column++) {
            into.set(row, column, restore(cells.get(slot, column), column));
        }
    }

    /** Returns a matrix for restored rows, of float32 where that loses nothing. */
    public DenseMatrix newMatrix(int rows, Context context) {
        return bounded && Doubles.sumOfMagnitudes(origin) == 0 && Doubles.largestMagnitude(unit) < FURTHEST
                ? FloatMatrix.zeros(rows, columns(), context)
                : DoubleMatrix.zeros(rows, columns(), context);
    }

    /** Returns the root mean square of the surveyed columns' standard deviations, as the network sees them. */
    public double spread(ColumnSurvey survey) {
        double[] variances = each(survey, column -> survey.variance(column) * inverse[column] * inverse[column]);
        return Math.sqrt(Doubles.sum(variances) / columns());
    }

    public void write(ModelState state, String prefix) {
        state.put(prefix + "origin", origin).put(prefix + "unit", unit);
        if (bounded) {
            state.put(prefix + "centre", centre);
        }
    }

    public static Cells read(ModelState state, String prefix) {
        double[] origin = state.doubles(prefix + "origin", ModelState.ANY);
        boolean bounded = state.has(prefix + "centre");
        float[] centre = bounded ? state.floats(prefix + "centre", origin.length) : new float[origin.length];
        return new Cells(origin, state.doubles(prefix + "unit", origin.length), centre, bounded);
    }
}
