package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.prepare.ColumnRole;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Decides what each column is, from its name and a sample of its cells. */
final class ColumnKinds {
    private static final int MOST_CODES = 12;
    static final int MOST_LEVELS = 60;
    private static final double LEAST_FILLED = 0.4;
    private static final double MOSTLY_BLANK = 0.7;
    static final double NEARLY_ALWAYS = 0.95;
    // Whole numbers under these names label things, however much they look like amounts.
    private static final Pattern LABELS = Pattern.compile("(?i)(.*[ _.-])?(sku|sk|key)");

    enum Kind {
        MEASURE(""),
        CODE("Treated as categories, since they hold a few whole-number codes"),
        FLAG("Treated as categories, since nearly every row has the same value"),
        CATEGORY(""),
        IDENTIFIER("Set aside as identifiers, dates or free text"),
        CONSTANT("Set aside because they never vary"),
        EMPTY("Set aside because most of their cells are empty");

        final String note;

        Kind(String note) {
            this.note = note;
        }
    }

    private final Table table;
    private final int[] sample;
    private final Map<String, Cells> numbers = new HashMap<>();
    // The largest value of the scale that the numbers share, or NaN if they share none.
    private final double sharedTop;

    ColumnKinds(Table table, List<Column> columns, int[] sample) {
        this.table = table;
        this.sample = sample;
        for (Column column : columns) {
            if (column instanceof NumberColumn values) {
                numbers.put(column.name(), new Cells(Statistics.sortedValues(values, sample)));
            }
        }
        sharedTop = sharedTop(numbers.values().stream()
                .filter(cells -> cells.sorted.length > 0)
                .toList());
    }

    /** Returns whether the numbers share one scale, as pixels do. */
    boolean sameUnits() {
        return !Double.isNaN(sharedTop);
    }

    Kind of(Column column) {
        Cells cells = numbers.get(column.name());
        if (cells == null) {
            return ofText(column);
        }
        if (cells.sorted.length < LEAST_FILLED * sample.length) {
            return Kind.EMPTY;
        }
        NumberColumn values = (NumberColumn) column;
        boolean blank = cells.commonestShare() > MOSTLY_BLANK;
        if (sameUnits() && (blank || cells.largest() >= 0.99 * sharedTop)) {
            // The corner of a picture is blank in nearly every row, and is still a pixel.
            return Kind.MEASURE;
        }
        if (cells.distinct() == 1 && isConstant(values, cells.sorted[0])) {
            return Kind.CONSTANT;
        }
        if (blank && values.matrix() instanceof SparseMatrix) {
            return Kind.MEASURE;
        }
        if (cells.areCodes()) {
            return cells.commonestShare() > NEARLY_ALWAYS ? Kind.FLAG : Kind.CODE;
        }
        return identifies(values, cells) ? Kind.IDENTIFIER : Kind.MEASURE;
    }

    /** Text of many values is still a category, such as a country, if the commonest of them fill most rows. */
    private Kind ofText(Column column) {
        Categories levels = Categories.of(column.select(sample));
        double[] counts = Statistics.counts(levels);
        if (counts.length < 2) {
            return counts.length == 0 ? Kind.EMPTY : Kind.CONSTANT;
        }
        Arrays.sort(counts);
        double common =
                Doubles.sum(Arrays.copyOfRange(counts, Math.max(0, counts.length - MOST_LEVELS), counts.length));
        boolean repeats = counts.length <= Math.max(2, sample.length / 4);
        boolean few = counts.length <= MOST_LEVELS
                || (common > 0.75 * sample.length && ColumnRole.of(column, table) == ColumnRole.TEXT);
        return repeats && few ? Kind.CATEGORY : Kind.IDENTIFIER;
    }

    private boolean identifies(NumberColumn column, Cells cells) {
        return ColumnRole.of(column, table) != ColumnRole.NUMBER
                || (cells.areWhole()
                        && (isSerial(column) || LABELS.matcher(column.name()).matches()));
    }

    private static boolean isConstant(NumberColumn column, double value) {
        return IntStream.range(0, column.rows()).allMatch(row -> column.isMissing(row) || column.get(row) == value);
    }

    /** Returns whether the numbers mostly count up or down by one from row to row, as sample numbers do. */
    private boolean isSerial(NumberColumn column) {
        return sample.length >= 20
                && IntStream.of(1, -1)
                        .anyMatch(step -> IntStream.range(1, sample.length)
                                        .filter(row -> column.get(row) == column.get(row - 1) + step)
                                        .count()
                                > 0.8 * sample.length);
    }

    private static double sharedTop(List<Cells> columns) {
        double[] tops = columns.stream().mapToDouble(Cells::largest).sorted().toArray();
        if (tops.length < 12) {
            return Double.NaN;
        }
        double top = tops[tops.length * 3 / 4];
        long alike = columns.stream()
                .filter(cells ->
                        Math.abs(cells.largest() - top) <= 0.01 * top && Math.abs(cells.sorted[0]) <= 0.01 * top)
                .count();
        return alike > tops.length / 2 && tops[tops.length - 1] <= 1.01 * top ? top : Double.NaN;
    }

    /** The sampled numbers of one column, without the missing ones. */
    private record Cells(double[] sorted) {
        double largest() {
            return sorted[sorted.length - 1];
        }

        long distinct() {
            return IntStream.range(0, sorted.length)
                    .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                    .count();
        }

        boolean areWhole() {
            return Arrays.stream(sorted).allMatch(value -> value % 1 == 0);
        }

        boolean areCodes() {
            long distinct = distinct();
            return distinct <= MOST_CODES
                    && sorted.length >= 5 * distinct
                    && areWhole()
                    && (largest() - sorted[0] < (double) (2 * distinct) || commonestShare() > NEARLY_ALWAYS);
        }

        double commonestShare() {
            double median = sorted[sorted.length / 2];
            return (double) Arrays.stream(sorted)
                            .filter(value -> value == median)
                            .count()
                    / sorted.length;
        }
    }
}
