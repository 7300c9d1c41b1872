package io.latent.energy;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Losses;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A softmax group for each column, with a unit for each of the column's distinct values: its levels. */
final class CategoricalUnits implements VisibleUnits {
    static final int MOST_LEVELS = 256;

    private final int[] starts;
    // Each column's levels in rising order, one column after another.
    private final double[] levels;
    private final float[] baseline;
    private final float[] centre;

    private CategoricalUnits(int[] starts, double[] levels, float[] baseline) {
        this.starts = starts;
        this.levels = levels;
        this.baseline = baseline;
        // Without centring, a row meets only the weights of the levels that it has.
        centre = new float[levels.length];
    }

    /** Gives each column the levels that it has. */
    static CategoricalUnits of(Matrix data) {
        int[] starts = new int[data.columns() + 1];
        DoubleStream.Builder levels = DoubleStream.builder();
        for (int column = 0; column < data.columns(); column++) {
            int index = column;
            double[] own = distinct(
                    IntStream.range(0, data.rows()).mapToDouble(row -> data.get(row, index)), "column " + (column + 1));
            Arrays.stream(own).forEach(levels);
            starts[column + 1] = starts[column] + own.length;
        }
        CategoricalUnits units =
                new CategoricalUnits(starts, levels.build().toArray(), new float[starts[data.columns()]]);
        double[] counts = new double[units.units()];
        Arrays.fill(counts, 1);
        for (int row = 0; row < data.rows(); row++) {
            for (int column = 0; column < data.columns(); column++) {
                if (!Double.isNaN(data.get(row, column))) {
                    counts[units.unitOf(data.get(row, column), row, column)]++;
                }
            }
        }
        return units.startingFrom(counts);
    }

    /** Gives every column all the levels among the stored entries. A rare column starts near the shares of all. */
    static CategoricalUnits ofObserved(SparseMatrix data) {
        double[] shared = distinct(IntStream.range(0, data.entries()).mapToDouble(data::value), "the data");
        int units = Math.multiplyExact(shared.length, data.columns());
        int[] starts = IntStream.rangeClosed(0, data.columns())
                .map(column -> column * shared.length)
                .toArray();
        double[] levels = IntStream.range(0, units)
                .mapToDouble(unit -> shared[unit % shared.length])
                .toArray();
        double[] counts = new double[units];
        double[] prior = new double[shared.length];
        for (int entry = 0; entry < data.entries(); entry++) {
            int level = Arrays.binarySearch(shared, data.value(entry) + 0.0);
            counts[starts[data.index(entry)] + level]++;
            prior[level] += 2.0 * shared.length / data.entries();
        }
        Arrays.setAll(counts, unit -> counts[unit] + prior[unit % shared.length]);
        return new CategoricalUnits(starts, levels, new float[units]).startingFrom(counts);
    }

    private static double[] distinct(DoubleStream values, String where) {
        // Adding 0 makes -0 into 0.
        double[] found = values.filter(value -> !Double.isNaN(value))
                .map(value -> value + 0.0)
                .distinct()
                .limit(MOST_LEVELS + 1)
                .sorted()
                .toArray();
        if (found.length == 0 || found.length > MOST_LEVELS) {
            throw InvalidInputException.of(
                    "categorical units take 1 to %d distinct values, and %s has %s",
                    MOST_LEVELS, where, found.length == 0 ? "none" : "more");
        }
        return found;
    }

    private CategoricalUnits startingFrom(double[] counts) {
        for (int column = 0; column < columns(); column++) {
            double total =
                    Arrays.stream(counts, starts[column], starts[column + 1]).sum();
            for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
                baseline[unit] = (float) Math.log(counts[unit] / total);
            }
        }
        return this;
    }

    /** Returns the unit that stands for a cell, or throws with its place. */
    int unitOf(double value, int row, int column) {
        int unit = Arrays.binarySearch(levels, starts[column], starts[column + 1], value + 0.0);
        if (unit < 0) {
            throw InvalidInputException.of(
                    "row %d, column %d is %s, which is not one of the column's fitted categories",
                    row + 1, column + 1, Words.number(value, 6));
        }
        return unit;
    }

    double[] levels(int column) {
        return Arrays.copyOfRange(levels, starts[column], starts[column + 1]);
    }

    @Override
    public Rbm.Visible kind() {
        return Rbm.Visible.CATEGORICAL;
    }

    @Override
    public int columns() {
        return starts.length - 1;
    }

    @Override
    public int firstUnit(int column) {
        return starts[column];
    }

    @Override
    public float[] centre() {
        return centre;
    }

    @Override
    public float[] baseline() {
        return baseline.clone();
    }

    @Override
    public void requireUsable(Matrix data, Context context) {
        ColumnSurvey.requireUsable(data, columns(), context);
    }

    @Override
    public void load(Matrix data, int row, Tile into, int slot) {
        int at = into.start(slot);
        for (int column = 0; column < columns(); column++) {
            double value = data.get(row, column);
            Arrays.fill(into.data(), at + starts[column], at + starts[column + 1], Double.isNaN(value) ? Float.NaN : 0);
            if (!Double.isNaN(value)) {
                into.set(slot, unitOf(value, row, column), 1);
            }
        }
    }

    @Override
    public void expect(Tile parameters, int slot) {
        for (int column = 0; column < columns(); column++) {
            int count = starts[column + 1] - starts[column];
            Losses.normalise(parameters.data(), parameters.start(slot) + starts[column], count);
        }
    }

    @Override
    public void draw(Tile means, int slot, SplittableRandom random) {
        for (int column = 0; column < columns(); column++) {
            int from = means.start(slot) + starts[column];
            int to = means.start(slot) + starts[column + 1];
            int drawn = pick(means.data(), from, to, random);
            Arrays.fill(means.data(), from, to, 0);
            means.data()[drawn] = 1;
        }
    }

    /** Returns a place in a range, drawn by the probabilities there. */
    static int pick(float[] probabilities, int from, int to, SplittableRandom random) {
        int place = from;
        for (double left = random.nextDouble() - probabilities[from]; left > 0 && place < to - 1; ) {
            left -= probabilities[++place];
        }
        return place;
    }

    @Override
    public double logNormaliser(double[] parameters) {
        double total = 0;
        for (int column = 0; column < columns(); column++) {
            LogSum sum = new LogSum();
            for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
                sum.add(parameters[unit]);
            }
            total += sum.value();
        }
        return total;
    }

    @Override
    public void forEachState(int column, double lowest, double highest, StateVisitor visitor) {
        for (int unit = starts[column]; unit < starts[column + 1]; unit++) {
            visitor.visit(unit, 1, 0);
        }
    }

    /** Writes each column's likeliest level. */
    @Override
    public void restore(Tile values, int slot, DenseMatrix into, int row) {
        for (int column = 0; column < columns(); column++) {
            int best = starts[column];
            for (int unit = best + 1; unit < starts[column + 1]; unit++) {
                best = values.get(slot, unit) > values.get(slot, best) ? unit : best;
            }
            into.set(row, column, levels[best]);
        }
    }

    @Override
    public DenseMatrix newMatrix(int rows, Context context) {
        return DoubleMatrix.zeros(rows, columns(), context);
    }

    @Override
    public void write(ModelState state, String prefix) {
        state.put(prefix + "level-starts", starts)
                .put(prefix + "levels", levels)
                .put(prefix + "baseline", baseline);
    }

    static CategoricalUnits read(ModelState state, String prefix) {
        double[] levels = state.doubles(prefix + "levels", ModelState.ANY);
        int[] starts = state.ints(prefix + "level-starts", ModelState.ANY);
        state.require(
                starts.length > 1
                        && starts[0] == 0
                        && starts[starts.length - 1] == levels.length
                        && IntStream.range(1, starts.length).allMatch(i -> starts[i] > starts[i - 1]),
                "its levels do not fit its columns");
        return new CategoricalUnits(starts, levels, state.floats(prefix + "baseline", levels.length));
    }
}
