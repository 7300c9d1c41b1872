package io.latent.report.models;

import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Words;
import io.latent.density.KernelDensityModel;
import io.latent.report.page.Chart;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A density of one column as a curve, or of two as a heatmap. */
final class DensityPicture {
    private static final int CURVE_POINTS = 300;
    private static final int GRID_SIDE = 80;

    private DensityPicture() {}

    static Chart of(KernelDensityModel model, RowView view) {
        List<String> names = view.features();
        if (model.columns() == 1) {
            double[] places = places(model, view, 0, CURVE_POINTS);
            return Chart.lines("The density", names.get(0), "density")
                    .series("density", places, densities(model, Matrix.column(places)));
        }
        double[] across = places(model, view, 0, GRID_SIDE);
        double[] up = places(model, view, 1, GRID_SIDE);
        double[][] cells = new double[GRID_SIDE][];
        Arrays.setAll(
                cells,
                row -> densities(
                        model,
                        Matrix.of(Arrays.stream(across)
                                .mapToObj(x -> new double[] {x, up[GRID_SIDE - 1 - row]})
                                .toArray(double[][]::new))));
        return Chart.heatmap(
                "The density: " + span(names.get(0), across) + " across, and " + span(names.get(1), up) + " up", cells);
    }

    private static double[] places(KernelDensityModel model, RowView view, int column, int count) {
        var values = Arrays.stream(new NumberColumn("", view.rows(), column, false).toArray())
                .summaryStatistics();
        double margin = 2 * model.bandwidths()[column];
        double step = (values.getMax() - values.getMin() + 2 * margin) / (count - 1);
        return IntStream.range(0, count)
                .mapToDouble(i -> values.getMin() - margin + i * step)
                .toArray();
    }

    private static double[] densities(KernelDensityModel model, Matrix places) {
        return Arrays.stream(model.score(places)).map(Math::exp).toArray();
    }

    private static String span(String name, double[] places) {
        return name + " from " + Words.number(places[0], 3) + " to " + Words.number(places[places.length - 1], 3);
    }
}
