package io.latent.report.models;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.manifold.MapModel;
import io.latent.model.MatrixModel;
import io.latent.parallel.Context;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Prepared;
import io.latent.report.page.Chart;
import io.latent.report.page.Pictures;
import io.latent.report.page.RowMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rows that a pipeline was fitted on, as its last step sees them.
 *
 * @param picks their places among the prepared rows
 * @param plane the projection that draws them flat, or null if they have two columns or fewer
 */
record RowView(
        PipelineModel pipeline,
        Table table,
        Prepared prepared,
        int[] picks,
        Matrix rows,
        @Nullable PcaModel plane,
        boolean isPictures,
        Context context) {
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_LEVELS = 12;

    static RowView of(PipelineModel pipeline, Table table, Prepared prepared, Context context) {
        int[] picks = Sampling.uniformly(
                prepared.matrix().rows(),
                pipeline.last() instanceof MapModel ? RowMap.MOST_POINTS : MOST_ROWS,
                new SplittableRandom(0));
        Matrix rows = pipeline.reduce(prepared.matrix().select(picks), context);
        boolean complete = !Double.isNaN(rows.largestMagnitude(context));
        return new RowView(
                pipeline,
                table,
                prepared,
                picks,
                rows,
                rows.columns() > 2 && rows.rows() > 2 && complete ? Pca.of(2).fit(rows, context) : null,
                Pictures.areIn(Table.of(prepared.matrix()).columns()),
                context);
    }

    MatrixModel model() {
        return pipeline.last();
    }

    /** Returns the names of the columns that the last step takes. */
    List<String> features() {
        return pipeline.steps().size() == 1
                ? pipeline.preparation().features()
                : Table.numbered("component", 1, rows.columns());
    }

    /** Returns rows of the last step's kind in two coordinates. */
    Matrix flatten(Matrix some) {
        return plane == null ? some : plane.transform(some, context);
    }

    /** Starts a map of the rows as they lie. */
    RowMap map() {
        String where = plane != null
                ? "The rows on their first two principal components"
                : "The rows by " + Words.list(features().subList(0, Math.min(2, rows.columns())));
        RowMap map = map(where + ".", flatten(rows));
        return plane == null ? map.stretched() : map;
    }

    /** Starts a map of the rows at the first two of the given coordinates. If there is one, the other is their order. */
    RowMap map(String caption, Matrix places) {
        NumberColumn x = new NumberColumn("x", places, 0, false);
        RowMap map = places.columns() > 1
                ? new RowMap(caption, x, new NumberColumn("y", places, 1, false))
                : new RowMap(caption + " Their order runs up.", x, NumberColumn.of("y", picks)).stretched();
        return map.names(i -> "Row " + Words.number(prepared.tableRow(picks[i]) + 1, 1));
    }

    /** Finishes a map with the table's own columns to colour by, those of few values first. */
    Chart withColumns(RowMap map) {
        int[] tableRows = Arrays.stream(picks).map(prepared::tableRow).toArray();
        Set<String> used = Set.copyOf(pipeline.preparation().columns());
        boolean tooMany = isPictures() || prepared.matrix() instanceof SparseMatrix;
        List<Column> columns = table.columns().stream()
                .filter(column -> !pipeline.preparation().ignores(column.name()))
                .filter(column -> !(tooMany && used.contains(column.name())))
                .limit(100)
                .map(column -> column.select(tableRows))
                .sorted(Comparator.comparing(column -> !hasFewValues(column)))
                .toList();
        return map.columns(columns, RowView::hasFewValues).chart();
    }

    private static boolean hasFewValues(Column column) {
        return IntStream.range(0, column.rows())
                        .mapToObj(column::text)
                        .distinct()
                        .limit(MOST_LEVELS + 1)
                        .count()
                <= MOST_LEVELS;
    }

    /** Returns directions in the last step's space as pictures if the rows are pictures, and otherwise as a heatmap. */
    Chart directions(String caption, String prefix, int first, double[][] directions) {
        if (isPictures() && pipeline.steps().size() == 1) {
            List<double[]> shown = Arrays.stream(directions).limit(64).toList();
            return Chart.images(caption, shown).labelled(Table.numbered("", first, shown.size()));
        }
        double[][] shown = Arrays.copyOf(directions, Math.min(12, directions.length));
        double[] idleness = IntStream.range(0, rows.columns())
                .mapToDouble(column -> -Arrays.stream(shown)
                        .mapToDouble(row -> Math.abs(row[column]))
                        .max()
                        .orElse(0))
                .toArray();
        int[] columns =
                Arrays.stream(Doubles.order(idleness)).limit(24).sorted().toArray();
        double[][] cells = Arrays.stream(columns)
                .mapToObj(column ->
                        Arrays.stream(shown).mapToDouble(row -> row[column]).toArray())
                .toArray(double[][]::new);
        List<String> features = features();
        return Chart.heatmap(caption, cells)
                .named(
                        Arrays.stream(columns).mapToObj(features::get).toList(),
                        Table.numbered(prefix, first, shown.length));
    }
}
