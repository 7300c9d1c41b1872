package io.latent.report.models;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.decompose.PcaModel;
import io.latent.density.GaussianMixtureModel;
import io.latent.density.KernelDensityModel;
import io.latent.hierarchy.AgglomerativeModel;
import io.latent.kmeans.KMeansModel;
import io.latent.kmeans.SomModel;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.model.MatrixModel;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.report.page.KCurveCharts;
import io.latent.report.page.RowMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Pictures of models that label rows or give them a density. */
final class ClusterPictures {
    private static final int MOST_BARS = 24;
    private static final int OUTLINE_POINTS = 48;

    private ClusterPictures() {}

    static List<Block> of(RowView view) {
        MatrixModel model = view.model();
        List<Block> blocks = new ArrayList<>();
        if (model.defaultOutput() == Output.PREDICT) {
            blocks.addAll(labels(view));
        } else if (model.defaultOutput() == Output.SCORE) {
            blocks.add(view.withColumns(view.map()
                    .columns(
                            model.apply(view.rows(), Output.SCORE, view.context())
                                    .columns(),
                            column -> false)));
        }
        if (model instanceof KMeansModel kMeans) {
            kMeans.curve()
                    .filter(curve -> curve.points().size() > 2)
                    .ifPresent(curve -> blocks.addAll(KCurveCharts.of(curve, curve.chosen(), "chosen")));
        } else if (model instanceof GaussianMixtureModel mixture
                && mixture.trials().size() > 1) {
            blocks.add(criteria(mixture));
        } else if (model instanceof AgglomerativeModel tree && tree.labels().length > 1) {
            blocks.add(0, TreePicture.of(tree.dendrogram(), tree.labels()));
        } else if (model instanceof SomModel som) {
            blocks.add(
                    0,
                    Chart.heatmap(
                            "U-matrix: each unit's distance from its neighbours. Bright ridges part the clusters",
                            som.uMatrix()));
        } else if (model instanceof KernelDensityModel density && density.columns() <= 2) {
            blocks.add(0, DensityPicture.of(density, view));
        }
        return blocks;
    }

    private static List<Block> labels(RowView view) {
        MatrixModel model = view.model();
        int[] labels = ((Predictor) model).predict(view.rows(), view.context());
        Column named = model.labelTable(labels).columns().get(0);
        RowMap map = named instanceof NumberColumn numbers
                ? view.map().groups(named.name(), numbers)
                : view.map().columns(List.of(named), column -> true);
        if (model instanceof GaussianMixtureModel mixture && model.columns() > 1) {
            map.outlines(IntStream.range(0, mixture.k())
                    .mapToObj(component -> ellipse(view, mixture, component))
                    .toList());
        }
        List<Block> blocks = new ArrayList<>(List.of(view.withColumns(map)));
        int count = Arrays.stream(labels).max().orElse(0) + 1;
        if (count > 0 && count <= 64 && !Double.isNaN(view.rows().largestMagnitude(view.context()))) {
            double[] sizes = new double[count];
            Arrays.stream(labels).filter(label -> label >= 0).forEach(label -> sizes[label]++);
            Column names = model.labelTable(Sampling.all(count)).columns().get(0);
            List<String> barNames = IntStream.range(0, count)
                    .mapToObj(label -> (named instanceof NumberColumn ? named.name() + " " : "") + names.text(label))
                    .toList();
            if (count <= MOST_BARS) {
                blocks.add(Chart.bars(
                        "Share of the rows, in per cent",
                        barNames,
                        Doubles.scaled(100.0 / labels.length, sizes),
                        named instanceof NumberColumn));
            }
            blocks.add(means(view, labels, sizes));
        }
        return blocks;
    }

    private static Block means(RowView view, int[] labels, double[] sizes) {
        double[][] means = new double[sizes.length][view.rows().columns()];
        double[] overall = new double[view.rows().columns()];
        double[] variances = new double[overall.length];
        for (int row = 0; row < labels.length; row++) {
            double[] cells = view.rows().row(row);
            for (int column = 0; column < cells.length; column++) {
                double gap = cells[column] - overall[column];
                overall[column] += gap / (row + 1);
                variances[column] += gap * (cells[column] - overall[column]) / labels.length;
            }
            if (labels[row] >= 0) {
                Doubles.addScaled(1 / sizes[labels[row]], cells, means[labels[row]]);
            }
        }
        if (view.isPictures() && view.pipeline().steps().size() == 1) {
            return view.directions("Each one's average", "", 0, means);
        }
        for (int label = 0; label < means.length; label++) {
            double[] mean = means[label];
            boolean empty = sizes[label] == 0;
            Arrays.setAll(
                    mean,
                    column -> empty || variances[column] == 0
                            ? 0
                            : (mean[column] - overall[column]) / Math.sqrt(variances[column]));
        }
        return view.directions("Each one's mean, in standard deviations from the mean of all", "", 0, means);
    }

    /** Returns the line two standard deviations from a component's mean, on the map. */
    private static double[][] ellipse(RowView view, GaussianMixtureModel mixture, int component) {
        PcaModel plane = view.plane();
        double[][] covariance = mixture.covariance(component);
        double[][] flat = new double[2][2];
        for (int i = 0; i < 2; i++) {
            for (int j = 0; j < 2; j++) {
                flat[i][j] = plane == null
                        ? covariance[i][j]
                        : between(plane.components()[i], covariance, plane.components()[j]);
            }
        }
        Eigenpairs axes = Eigenpairs.of(flat);
        double[] centre = view.flatten(Matrix.of(mixture.means()[component])).row(0);
        double[][] outline = new double[OUTLINE_POINTS][];
        for (int point = 0; point < OUTLINE_POINTS; point++) {
            double angle = 2 * Math.PI * point / OUTLINE_POINTS;
            outline[point] = centre.clone();
            Doubles.addScaled(2 * Math.sqrt(axes.values()[0]) * Math.cos(angle), axes.vectors()[0], outline[point]);
            Doubles.addScaled(
                    2 * Math.sqrt(Math.max(0, axes.values()[1])) * Math.sin(angle), axes.vectors()[1], outline[point]);
        }
        return outline;
    }

    private static double between(double[] left, double[][] matrix, double[] right) {
        return Doubles.dot(
                left,
                Arrays.stream(matrix)
                        .mapToDouble(row -> Doubles.dot(row, right))
                        .toArray());
    }

    private static Block criteria(GaussianMixtureModel mixture) {
        List<GaussianMixtureModel.Trial> trials = mixture.trials();
        double[] counts =
                trials.stream().mapToDouble(GaussianMixtureModel.Trial::k).toArray();
        return Chart.lines("Information criteria (lower is better)", "components", "")
                .series(
                        "BIC",
                        counts,
                        trials.stream()
                                .mapToDouble(GaussianMixtureModel.Trial::bic)
                                .toArray())
                .series(
                        "AIC",
                        counts,
                        trials.stream()
                                .mapToDouble(GaussianMixtureModel.Trial::aic)
                                .toArray())
                .mark(mixture.k(), "chosen");
    }
}
