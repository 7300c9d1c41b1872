package io.latent.prepare;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Scales each column: an optional logarithm, and then {@code (x - centre) / spread}. Missing cells stay missing. */
final class Scaling {
    private static final double LONG_TAIL = 1.5;

    // The logarithm is sign(x) log(1 + |x| / knee), which is linear under the knee. A knee of 0 means none.
    private final double[] knees;
    private final double[] centres;
    private final double[] spreads;

    private Scaling(double[] knees, double[] centres, double[] spreads) {
        this.knees = knees;
        this.centres = centres;
        this.spreads = spreads;
    }

    static Scaling linear(double[] centres, double[] spreads) {
        return new Scaling(new double[centres.length], centres.clone(), spreads.clone());
    }

    static Scaling fit(Matrix data, Preparation.Scale scale, Context context) {
        return fit(data, scale, false, context);
    }

    /** Scales as auto does, but keeps ratios down to the smallest values, so that a small row's estimates are small. */
    static Scaling fitKeepingRatios(Matrix data, Context context) {
        return fit(data, Preparation.Scale.AUTO, true, context);
    }

    private static Scaling fit(Matrix data, Preparation.Scale scale, boolean lowKnee, Context context) {
        int columns = scale == Preparation.Scale.NONE ? 0 : data.columns();
        Scaling scaling = new Scaling(new double[columns], new double[columns], new double[columns]);
        if (columns > 0) {
            ObservedCells.forEachColumn(data, context, (values, zeros, column) -> {
                if (data instanceof SparseMatrix) {
                    scaling.fitSparse(column, values, zeros, scale);
                } else {
                    scaling.fitDense(column, values, scale, lowKnee);
                }
            });
        }
        return scaling;
    }

    private void fitDense(int column, double[] values, Preparation.Scale scale, boolean lowKnee) {
        if (values.length == 0) {
            spreads[column] = 1;
            return;
        }
        takeLogarithms(column, values, scale, lowKnee);
        double low = Arrays.stream(values).min().orElseThrow();
        double high = Arrays.stream(values).max().orElseThrow();
        double centre = low + mean(values, low, 1);
        double spread = Math.sqrt(mean(values, centre, 2));
        if (scale == Preparation.Scale.UNIT) {
            centre = low;
            spread = high - low;
        } else if (scale == Preparation.Scale.ROBUST) {
            Arrays.sort(values);
            centre = Doubles.quantile(values, 0.5);
            double range = Doubles.quantile(values, 0.75) - Doubles.quantile(values, 0.25);
            spread = range > 0 ? range : spread;
        }
        centres[column] = centre;
        // A spread that is only the rounding of the values must not be blown up.
        spreads[column] = high - low <= 8 * Math.ulp(centre) ? Math.max(1, Math.abs(centre)) : spread;
    }

    private void fitSparse(int column, double[] stored, int zeros, Preparation.Scale scale) {
        takeLogarithms(column, stored, scale, false);
        double share = (double) stored.length / (stored.length + zeros);
        double variance = share * mean(stored, 0, 2) - Doubles.square(share * mean(stored, 0, 1));
        double spread = Math.sqrt(variance);
        if (scale == Preparation.Scale.UNIT) {
            spread = Doubles.largestMagnitude(stored);
        } else if (scale == Preparation.Scale.ROBUST && stored.length > 0) {
            spread = Doubles.quantile(
                    Arrays.stream(stored).map(Math::abs).sorted().toArray(), 0.5);
        }
        spreads[column] = spread > 1e-7 * Doubles.largestMagnitude(stored) ? spread : 1;
    }

    private void takeLogarithms(int column, double[] values, Preparation.Scale scale, boolean lowKnee) {
        boolean auto = scale == Preparation.Scale.AUTO;
        double skew = auto ? skew(values) : 0;
        if (scale != Preparation.Scale.LOG && !(Math.abs(skew) > LONG_TAIL)) {
            return;
        }
        double[] sizes = Arrays.stream(Sampling.evenly(values.length, 20_000))
                .mapToDouble(row -> Math.abs(values[row]))
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        // Under its smallest twentieth, a column's values are as good as zero.
        double small = sizes.length == 0 ? Doubles.largestMagnitude(values) : Doubles.quantile(sizes, 0.05);
        double knee = lowKnee && sizes.length > 0 ? lowKnee(values, sizes[0], small) : small;
        double[] logs =
                Arrays.stream(values).map(value -> logarithm(value, knee)).toArray();
        if (!auto || Math.abs(skew(logs)) < 0.9 * Math.abs(skew)) {
            knees[column] = knee;
            System.arraycopy(logs, 0, values, 0, values.length);
        }
    }

    /** Positive values can take a true logarithm, but a zero must not lie so far below the rest that it is an outlier. */
    private static double lowKnee(double[] values, double smallestSize, double small) {
        double least = Arrays.stream(values).min().orElseThrow();
        return least > 0 ? least / 1e4 : least == 0 ? Math.max(smallestSize / 4, small / 100) : small;
    }

    private static double logarithm(double value, double knee) {
        return knee == 0 ? value : Math.copySign(Math.log(1 + Math.abs(value) / knee), value);
    }

    private static double skew(double[] values) {
        double mean = mean(values, 0, 1);
        return mean(values, mean, 3) / Math.pow(mean(values, mean, 2), 1.5);
    }

    /** Returns the mean of the first, second or third power of the distance from an origin. */
    private static double mean(double[] values, double origin, int power) {
        double sum = 0;
        for (double value : values) {
            double gap = value - origin;
            sum += power == 1 ? gap : power == 2 ? gap * gap : gap * gap * gap;
        }
        return sum / values.length;
    }

    double apply(double value, int column) {
        return (logarithm(value, knees[column]) - centres[column]) / spreads[column];
    }

    double invert(double scaled, int column) {
        double value = scaled * spreads[column] + centres[column];
        return knees[column] == 0
                ? value
                : Math.copySign(knees[column] * Math.expm1(Math.min(300, Math.abs(value))), value);
    }

    Matrix apply(Matrix data, Context context) {
        if (spreads.length == 0) {
            return data;
        }
        if (data instanceof SparseMatrix sparse && Doubles.largestMagnitude(centres) == 0) {
            float[] values = new float[sparse.entries()];
            for (int entry = 0; entry < values.length; entry++) {
                values[entry] = (float) apply(sparse.value(entry), sparse.index(entry));
            }
            return sparse.withValues(values);
        }
        // Scaled values lie near zero, where float32 holds them well.
        return map(data, FloatMatrix.zeros(data.rows(), data.columns(), context), true, context);
    }

    Matrix invert(Matrix scaled, Context context) {
        return spreads.length == 0
                ? scaled
                : map(scaled, DoubleMatrix.zeros(scaled.rows(), scaled.columns(), context), false, context);
    }

    private Matrix map(Matrix data, DenseMatrix result, boolean forward, Context context) {
        Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .forEach(context, () -> new double[spreads.length], (cells, from, to) -> {
                    for (int row = from; row < to; row++) {
                        data.copyRow(row, cells);
                        for (int column = 0; column < cells.length; column++) {
                            cells[column] = forward ? apply(cells[column], column) : invert(cells[column], column);
                        }
                        result.setRow(row, cells);
                    }
                });
        return result;
    }

    List<String> notes(List<String> names, Preparation.Scale scale) {
        String standard = "Scaled each column to standard deviation 1.";
        return switch (scale) {
            case NONE -> List.of();
            case STANDARD -> List.of(standard);
            case ROBUST -> List.of("Scaled each column by its median and interquartile range.");
            case UNIT -> List.of("Scaled each column to a range of 1.");
            case LOG -> List.of("Took the logarithm of each column.", standard);
            case AUTO -> {
                List<String> tamed = IntStream.range(0, knees.length)
                        .filter(column -> knees[column] > 0)
                        .mapToObj(names::get)
                        .toList();
                yield tamed.isEmpty()
                        ? List.of(standard)
                        : List.of(
                                "Took the logarithm of columns with a long tail: " + Words.list(tamed) + ".", standard);
            }
        };
    }

    void write(ModelState state, String prefix) {
        state.put(prefix + "knees", knees).put(prefix + "centres", centres).put(prefix + "spreads", spreads);
    }

    static Scaling read(ModelState state, String prefix, int columns) {
        double[] knees = state.doubles(prefix + "knees", ModelState.ANY);
        state.require(knees.length == 0 || knees.length == columns, "its scaling is for other columns");
        return new Scaling(
                knees,
                state.doubles(prefix + "centres", knees.length),
                state.doubles(prefix + "spreads", knees.length));
    }
}
