package io.latent.report.explore;

import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Ranks;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.model.MatrixModel;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.prepare.Prepared;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The coordinates in which groups are sought: the measures, scaled and perhaps reduced.
 *
 * @param points a row for each row of the prepared matrix
 * @param ordinary a sample of those rows, without the giants
 * @param giants how many rows lie so far out that they were kept from setting the scales and the groups
 */
record Space(Prepared prepared, @Nullable PcaModel reduction, Matrix points, int[] ordinary, int giants) {
    private static final int SAMPLE_ROWS = 10_000;
    private static final int MOST_UNREDUCED = 10;
    private static final int MOST_COMPONENTS = 30;
    private static final double VARIANCE_KEPT = 0.9;
    // In average columns. Groups can differ along a direction of little variance, so only slighter ones are dropped.
    private static final double SLIGHT = 0.4;
    // In widths of a column's middle nine tenths, beyond that middle.
    private static final double GIANT = 4;

    static Space of(Table table, Survey survey, long seed, Context context) {
        SplittableRandom random = new SplittableRandom(seed);
        Preparation preparation = survey.preparation().seed(seed);
        Prepared first = preparation.prepare(table, context);
        if (first.matrix().rows() < 3) {
            throw InvalidInputException.of(
                    "exploring needs at least 3 rows with numbers, and there %s",
                    first.matrix().rows() == 1
                            ? "is 1"
                            : "are " + first.matrix().rows());
        }
        BitSet giants = survey.sameUnits() || survey.byCategories() ? new BitSet() : findGiants(first.matrix(), random);
        int[] others = IntStream.range(0, first.matrix().rows())
                .filter(row -> !giants.get(row))
                .toArray();
        Prepared prepared = first;
        if (!giants.isEmpty()) {
            BitSet inTable = new BitSet();
            giants.stream().forEach(row -> inTable.set(first.tableRow(row)));
            Table without = table.select(IntStream.range(0, table.rows())
                    .filter(row -> !inTable.get(row))
                    .toArray());
            prepared = preparation.fit(without, context).prepare(table, context);
        }
        int[] ordinary = Arrays.stream(Sampling.uniformly(others.length, SAMPLE_ROWS, random))
                .map(i -> others[i])
                .toArray();
        PcaModel reduction = reduction(prepared.matrix().select(ordinary), seed, context);
        Matrix points = reduction == null ? prepared.matrix() : reduction.transform(prepared.matrix(), context);
        return new Space(prepared, reduction, points, ordinary, giants.cardinality());
    }

    /** Returns the rows with a cell far beyond the rest of its column, if they are few: many are a feature of the data. */
    private static BitSet findGiants(Matrix scaled, SplittableRandom random) {
        int[] sample = Sampling.uniformly(scaled.rows(), SAMPLE_ROWS, random);
        double[] lows = new double[scaled.columns()];
        double[] highs = new double[scaled.columns()];
        for (int column = 0; column < lows.length; column++) {
            double[] sorted = Statistics.sortedValues(new NumberColumn("", scaled, column, false), sample);
            int tail = Math.max(sorted.length / 20, sorted.length > 9 ? 1 : 0);
            double width = sorted[sorted.length - 1 - tail] - sorted[tail];
            double reach = width > 0 ? GIANT * width : Double.POSITIVE_INFINITY;
            lows[column] = sorted[tail] - reach;
            highs[column] = sorted[sorted.length - 1 - tail] + reach;
        }
        BitSet giants = new BitSet();
        double[] cells = new double[lows.length];
        for (int row = 0; row < scaled.rows(); row++) {
            scaled.copyRow(row, cells);
            for (int column = 0; column < cells.length; column++) {
                if (cells[column] < lows[column] || cells[column] > highs[column]) {
                    giants.set(row);
                }
            }
        }
        return giants.cardinality() <= Math.max(3, Math.min(0.03 * scaled.rows(), Math.max(20, 0.002 * scaled.rows())))
                ? giants
                : new BitSet();
    }

    private static @Nullable PcaModel reduction(Matrix sample, long seed, Context context) {
        if (sample.columns() <= MOST_UNREDUCED && sample instanceof DenseMatrix) {
            return null;
        }
        PcaModel full = Pca.of(Math.min(MOST_COMPONENTS, Math.min(sample.columns(), sample.rows())))
                .seed(seed)
                .fit(sample, context);
        int k = Math.min(2, full.k());
        double[] shares = full.varianceShares();
        while (k < full.k()
                && (Doubles.sum(Arrays.copyOf(shares, k)) < VARIANCE_KEPT || shares[k] > SLIGHT / sample.columns())) {
            k++;
        }
        return k == full.k() ? full : Pca.of(k).seed(seed).fit(sample, context);
    }

    /** Returns the steps from prepared rows to a model's result. */
    List<MatrixModel> stepsTo(MatrixModel last) {
        return reduction == null ? List.of(last) : List.of(reduction, last);
    }

    /**
     * Returns the ordinary rows, as they are and with each column of few values spread evenly between them. Otherwise the empty space between a
     * score of 3 and a score of 4 would pass for a gap between groups.
     */
    Sample sample(Survey survey, long seed, Context context) {
        Matrix rows = points.select(ordinary);
        boolean fine = survey.isWideAndSparse() || survey.isPictures();
        return new Sample(
                Arrays.stream(ordinary).map(prepared::tableRow).toArray(),
                rows,
                fine ? rows : smoothed(ordinary, new SplittableRandom(seed), context));
    }

    private Matrix smoothed(int[] rows, SplittableRandom random, Context context) {
        DenseMatrix smooth = Matrix.of(prepared.matrix().select(rows).toArray());
        for (int column = 0; column < smooth.columns(); column++) {
            double[] levels = Arrays.stream(Statistics.sortedValues(
                            new NumberColumn("", smooth, column, false), Sampling.all(rows.length)))
                    .distinct()
                    .toArray();
            for (int row = 0;
                    levels.length > 1 && levels.length < Math.min(1_000, rows.length / 4) && row < rows.length;
                    row++) {
                smooth.set(row, column, spread(levels, smooth.get(row, column), random));
            }
        }
        return reduction == null ? smooth : reduction.transform(smooth, context);
    }

    /** Moves a value by up to half the step to its nearest neighbouring level, which leaves a true gap open. */
    private static double spread(double[] levels, double value, SplittableRandom random) {
        int place = Ranks.below(levels, value);
        double down = place > 0 ? value - levels[place - 1] : Double.POSITIVE_INFINITY;
        double up = place + 1 < levels.length ? levels[place + 1] - value : Double.POSITIVE_INFINITY;
        double step = Math.min(down, up);
        // A logarithm makes each step longer than the next, but never twice as long.
        return value + random.nextDouble(-(down < 2 * step ? down : step), up < 2 * step ? up : step) / 2;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(prepared.model().report().notes());
        if (giants > 0) {
            notes.add("Kept " + Words.count(giants, "giant row")
                    + " from setting the scales and forming groups. They are among the unusual rows.");
        }
        if (reduction != null) {
            notes.add("Reduced " + Words.count(reduction.columns(), "column") + " to "
                    + Words.count(reduction.k(), "principal component") + ", which keep "
                    + Words.percent(Math.min(1, Doubles.sum(reduction.varianceShares()))) + " of the variance.");
        }
        return notes;
    }
}
