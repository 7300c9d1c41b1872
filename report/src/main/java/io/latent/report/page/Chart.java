package io.latent.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one figure shows. The page's script draws it. */
public final class Chart implements Block {
    private final String kind;
    private final String caption;
    private final Map<String, Object> specification = new LinkedHashMap<>();
    private final List<Object> parts = new ArrayList<>();

    private Chart(String kind, String caption) {
        this.kind = kind;
        this.caption = caption;
        with("kind", kind).with("caption", caption);
    }

    static Chart of(String kind, String caption) {
        return new Chart(kind, caption);
    }

    /** Starts a chart of lines, to which {@link #series} adds. */
    public static Chart lines(String caption, String xLabel, String yLabel) {
        Chart chart = of("lines", caption).with("xLabel", xLabel).with("yLabel", yLabel);
        return chart.with("series", chart.parts);
    }

    /** Returns one line through values that are numbered from 1. */
    public static Chart line(String caption, String xLabel, String yLabel, double[] values) {
        return lines(caption, xLabel, yLabel)
                .series(
                        yLabel,
                        IntStream.rangeClosed(1, values.length).asDoubleStream().toArray(),
                        values);
    }

    public Chart series(String name, double[] x, double[] y) {
        parts.add(Map.of("name", name, "x", x, "y", y));
        return this;
    }

    /** Marks one place on the x axis of a chart of lines. */
    public Chart mark(double x, String label) {
        return with("mark", Map.of("x", x, "label", label));
    }

    /** Returns bars: each in its own colour if they stand for groups. */
    public static Chart bars(String caption, List<String> names, double[] values, boolean groups) {
        return of("bars", caption).with("names", names).with("values", values).with("byRow", groups);
    }

    /** Gives all the bars one group's colour. */
    public Chart coloured(int group) {
        return with("colour", group);
    }

    /** Starts a comparison of a group with the other rows, to which {@link #range} adds columns. */
    public static Chart ranges(String caption, int colour) {
        Chart chart = of("ranges", caption).with("colour", colour);
        return chart.with("rows", chart.parts);
    }

    /** Takes the quantiles at 5, 25, 50, 75 and 95% on each side. */
    public Chart range(String name, double[] group, double[] others, boolean logarithmic) {
        parts.add(Map.of("name", name, "group", group, "others", others, "logarithmic", logarithmic));
        return this;
    }

    /** Starts a sheet of small charts, one for each column that {@link #histogram} or {@link #shares} adds. */
    public static Chart columns(String caption) {
        Chart chart = of("columns", caption);
        return chart.with("columns", chart.parts);
    }

    /** Takes the counts in equal bins from the low value to the high. */
    public Chart histogram(String name, String note, double[] counts, double low, double high) {
        parts.add(Map.of("name", name, "note", note, "counts", counts, "ends", List.of(low, high)));
        return this;
    }

    /** Takes some values, with the share of the rows that have each. */
    public Chart shares(String name, String note, List<String> values, double[] shares) {
        parts.add(Map.of("name", name, "note", note, "values", values, "shares", rounded(shares)));
        return this;
    }

    /** Returns cells as colours: red and blue about zero if some are negative. */
    public static Chart heatmap(String caption, double[][] cells) {
        return of("heatmap", caption)
                .with("cells", Arrays.stream(cells).map(Chart::rounded).toList());
    }

    /** Names a heatmap's rows and columns. */
    public Chart named(List<String> rows, List<String> columns) {
        return with("rowNames", rows).with("columnNames", columns);
    }

    /** Fixes a heatmap's colours to run from minus this to this. */
    public Chart reach(double reach) {
        return with("reach", reach);
    }

    /** Returns square pictures, from black at the lowest value of all to white at the highest. */
    public static Chart images(String caption, List<double[]> images) {
        var range = images.stream()
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        double unit = 255 / Math.max(Double.MIN_NORMAL, range.getMax() - range.getMin());
        List<int[]> greys = images.stream()
                .map(image -> Arrays.stream(image)
                        .mapToInt(value -> (int) Math.round((value - range.getMin()) * unit))
                        .toArray())
                .toList();
        return of("images", caption)
                .with("side", (int) Math.sqrt(images.get(0).length))
                .with("images", greys);
    }

    /** Puts a word under each picture. */
    public Chart labelled(List<String> labels) {
        return with("labels", labels);
    }

    /** Puts so many pictures in each row. */
    public Chart across(int count) {
        return with("across", count);
    }

    /**
     * One branch of a dendrogram.
     *
     * @param cluster the cluster that all its rows are in, or -1
     */
    public record Branch(double height, int size, int cluster, List<Branch> children) {
        Map<String, Object> specification() {
            return Map.of(
                    "height",
                    height,
                    "size",
                    size,
                    "cluster",
                    cluster,
                    "children",
                    children.stream().map(Branch::specification).toList());
        }
    }

    public static Chart tree(String caption, Branch root) {
        return of("tree", caption).with("yLabel", "distance").with("root", root.specification());
    }

    /** Returns states with an arrow for each step whose chance is at least the given one. */
    public static Chart network(String caption, List<String> names, double[][] chances, double least) {
        return of("network", caption)
                .with("names", names)
                .with("chances", chances)
                .with("least", least);
    }

    /** Returns the state at each step, behind the observed values if there are any. */
    public static Chart timeline(String caption, List<String> names, int[] states, double @Nullable [] values) {
        Chart chart = of("timeline", caption)
                .with("xLabel", "step")
                .with("names", names)
                .with("states", states);
        return values == null ? chart : chart.with("values", rounded(values));
    }

    /** Returns values with the few digits that a picture needs, which keeps the page small. */
    static float[] rounded(double[] values) {
        float[] rounded = new float[values.length];
        double unit = Math.pow(
                10,
                Math.floor(Math.log10(Arrays.stream(values)
                                        .filter(Double::isFinite)
                                        .map(Math::abs)
                                        .max()
                                        .orElse(0)
                                + 1e-30))
                        - 5);
        for (int i = 0; i < values.length; i++) {
            rounded[i] = (float) (Math.rint(values[i] / unit) * unit);
        }
        return rounded;
    }

    Chart with(String name, Object value) {
        specification.put(name, value);
        return this;
    }

    String kind() {
        return kind;
    }

    String caption() {
        return caption;
    }

    Map<String, Object> specification() {
        return specification;
    }
}
