package io.latent.report.page;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Builds the interactive map of a table's rows. A large table is thinned to what a browser draws smoothly. */
public final class RowMap {
    /** The most points on a map. */
    public static final int MOST_POINTS = 100_000;

    private static final int MOST_CELLS = 1_200_000;
    private static final int LONGEST_TEXT = 80;

    private final Chart chart;
    private final int[] rows;
    private final List<Object> columns = new ArrayList<>();

    /** Takes two columns of coordinates, a row for each row of the table. Those that are missing are left off. */
    public RowMap(String caption, NumberColumn x, NumberColumn y) {
        int[] placed = IntStream.range(0, x.rows())
                .filter(row -> !x.isMissing(row) && !y.isMissing(row))
                .toArray();
        rows = Arrays.stream(Sampling.uniformly(placed.length, MOST_POINTS, new SplittableRandom(0)))
                .map(i -> placed[i])
                .toArray();
        String thinned =
                rows.length < placed.length ? " It shows a random " + Words.count(rows.length, "row") + "." : "";
        chart = Chart.of("map", caption + thinned)
                .with("x", Chart.rounded(x.select(rows).toArray()))
                .with("y", Chart.rounded(y.select(rows).toArray()))
                .with("columns", columns);
        names(row -> "Row " + Words.number(row + 1, 1));
    }

    /** Sets what heads a row's tooltip. */
    public RowMap names(IntFunction<String> name) {
        chart.with("names", Arrays.stream(rows).mapToObj(name).toList());
        return this;
    }

    /** Writes each row's name beside its point, as far as there is room. */
    public RowMap labelled(List<String> labels) {
        chart.with("labels", Arrays.stream(rows).mapToObj(labels::get).toList());
        return names(labels::get);
    }

    /** Lets the two axes have scales of their own, for coordinates in different units. */
    public RowMap stretched() {
        chart.with("stretch", true);
        return this;
    }

    /** Opens the map on these rows, so that a few far ones do not squeeze the rest into a dot. */
    public RowMap framing(double[] xRange, double[] yRange) {
        chart.with("bounds", List.of(xRange, yRange));
        return this;
    }

    /** Draws a closed line in each group's colour, through points of two coordinates. */
    public RowMap outlines(List<double[][]> outlines) {
        chart.with("outlines", outlines);
        return this;
    }

    /** Adds groups, numbered from 0, to colour by. A negative number is no group. */
    public RowMap groups(String noun, NumberColumn labels) {
        int[] codes = Arrays.stream(rows)
                .map(row -> labels.isMissing(row) ? -1 : (int) labels.get(row))
                .toArray();
        List<String> levels =
                Table.numbered(noun + " ", 0, Arrays.stream(codes).max().orElse(0) + 1);
        columns.add(Map.of("name", noun, "levels", levels, "codes", codes, "cycles", true, "rest", "in none"));
        return this;
    }

    /** Adds columns to colour by and to show on hover, as many as a page of reasonable size holds. */
    public RowMap columns(List<? extends Column> more, Predicate<Column> isCategory) {
        for (Column whole : more) {
            if (columns.size() >= Math.min(400, MOST_CELLS / Math.max(1, rows.length))) {
                break;
            }
            Column column = whole.select(rows);
            columns.add(
                    column instanceof NumberColumn numbers && !isCategory.test(whole)
                            ? measured(numbers)
                            : counted(column));
        }
        return this;
    }

    private static Map<String, Object> measured(NumberColumn column) {
        Number[] values = new Number[column.rows()];
        Arrays.setAll(values, row -> brief(column.get(row)));
        return Map.of("name", column.name(), "values", values);
    }

    /** Returns the number in a type whose text is short, unless that would lose what tells rows apart. */
    private static Number brief(double value) {
        if (value == (int) value) {
            return (int) value;
        }
        return Math.abs(value) < 1e4 && Math.abs(value) > 1e-30 ? (Number) (float) value : (Number) value;
    }

    /** Numbers the values from the commonest, since only the first few get colours. */
    private static Map<String, Object> counted(Column column) {
        Categories categories = Categories.of(column);
        double[] rarity = new double[categories.names().size()];
        Arrays.stream(categories.codes()).filter(code -> code >= 0).forEach(code -> rarity[code]--);
        int[] order = Doubles.order(rarity);
        int[] ranks = new int[order.length];
        List<String> levels = new ArrayList<>();
        for (int code : order) {
            ranks[code] = levels.size();
            String name = categories.names().get(code);
            levels.add(
                    name.length() > LONGEST_TEXT
                            ? name.substring(0, name.offsetByCodePoints(0, LONGEST_TEXT / 2)) + "…"
                            : name);
        }
        return Map.of(
                "name",
                column.name(),
                "levels",
                levels,
                "codes",
                Arrays.stream(categories.codes())
                        .map(code -> code < 0 ? -1 : ranks[code])
                        .toArray());
    }

    public Chart chart() {
        return chart;
    }
}
