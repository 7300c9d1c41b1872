package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Each column on its own: a histogram of a measure, and the commonest values of a category. */
final class ColumnCharts {
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_OF_A_KIND = 16;
    private static final int BINS = 24;
    private static final int VALUES_SHOWN = 5;

    private ColumnCharts() {}

    static List<Block> of(Survey survey, int tableRows) {
        int[] rows = Sampling.uniformly(tableRows, MOST_ROWS, new SplittableRandom(0));
        // Pixels and counts of words say nothing one at a time.
        List<NumberColumn> measures = survey.isPictures() || survey.isWideAndSparse() ? List.of() : survey.measures();
        int all = measures.size() + survey.categories().size();
        int shown = Math.min(MOST_OF_A_KIND, measures.size())
                + Math.min(MOST_OF_A_KIND, survey.categories().size());
        Chart chart = Chart.columns("The spread of each number, and the commonest values of each category"
                + (shown < all ? ", for " + shown + " of " + Words.count(all, "column") : "")
                + (rows.length < tableRows ? ", in a random " + Words.count(rows.length, "row") : ""));
        measures.stream().limit(MOST_OF_A_KIND).forEach(measure -> addHistogram(chart, measure.select(rows)));
        survey.categories().stream().limit(MOST_OF_A_KIND).forEach(category -> addShares(chart, category.select(rows)));
        return shown == 0 ? List.of() : List.of(chart);
    }

    /** Leaves off a far tail, which would squeeze all else into one bar, and says where it ends. */
    static void addHistogram(Chart chart, NumberColumn measure) {
        double[] sorted = Statistics.sortedValues(measure, Sampling.all(measure.rows()));
        if (sorted.length == 0) {
            return;
        }
        double least = sorted[0];
        double most = sorted[sorted.length - 1];
        double lower = sorted[sorted.length / 50];
        double upper = sorted[sorted.length - 1 - sorted.length / 50];
        double low = lower - least > upper - lower && upper > lower ? lower : least;
        double high = most - upper > upper - lower && upper > lower ? upper : most;
        // Whole numbers get bins of a whole width, or some bins would hold more of them than others.
        boolean whole = Arrays.stream(sorted).allMatch(value -> value % 1 == 0);
        double width = whole ? Math.ceil((high - low + 1) / BINS) : (high - low) / BINS;
        double[] counts = new double[whole ? Math.min(BINS, (int) ((high - low) / width) + 1) : BINS];
        Arrays.stream(sorted)
                .filter(value -> value >= low && value <= high)
                .forEach(value -> counts[Math.min(counts.length - 1, (int) ((value - low) / width))]++);
        String note = "median " + Statistics.show(Statistics.median(sorted), least)
                + (low > least ? ", down to " + Statistics.show(least, 0) : "")
                + (high < most ? ", up to " + Statistics.show(most, 0) : "")
                + gaps(sorted.length, measure.rows());
        chart.histogram(measure.name(), note, counts, low, high);
    }

    private static void addShares(Chart chart, Column category) {
        Categories levels = Categories.of(category);
        double[] counts = Statistics.counts(levels);
        int[] commonest = Statistics.commonest(levels, VALUES_SHOWN);
        chart.shares(
                category.name(),
                Words.count(counts.length, "value") + gaps(Doubles.sum(counts), category.rows()),
                Arrays.stream(commonest)
                        .mapToObj(level -> Statistics.shortened(levels.names().get(level)))
                        .toList(),
                Arrays.stream(commonest)
                        .mapToDouble(level -> counts[level] / category.rows())
                        .toArray());
    }

    private static String gaps(double filled, int rows) {
        return filled == rows ? "" : ", " + Words.percent(1 - filled / rows) + " empty";
    }
}
