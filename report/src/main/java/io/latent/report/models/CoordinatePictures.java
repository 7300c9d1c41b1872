package io.latent.report.models;

import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.decompose.EigenModel;
import io.latent.decompose.IcaModel;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.decompose.SvdModel;
import io.latent.manifold.MapModel;
import io.latent.model.MatrixModel;
import io.latent.model.Output;
import io.latent.model.Transformer;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Pictures of models that give rows new coordinates: decompositions, maps and codes. */
final class CoordinatePictures {
    private static final int SIGNALS = 6;
    private static final int SIGNAL_POINTS = 1_500;

    private CoordinatePictures() {}

    static List<Block> of(RowView view) {
        MatrixModel model = view.model();
        if (model.defaultOutput() != Output.TRANSFORM) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>(List.of(map(view)));
        if (model instanceof PcaModel pca) {
            blocks.add(
                    Chart.line("Each component's share of the variance", "component", "share", pca.varianceShares()));
            blocks.add(view.directions("Loadings", "pc", 1, pca.loadings()));
        } else if (model instanceof SvdModel svd) {
            blocks.add(Chart.line("Singular values", "component", "value", svd.singularValues()));
            blocks.add(view.directions("Right singular vectors", "v", 1, svd.components()));
        } else if (model instanceof EigenModel eigen) {
            blocks.add(Chart.line("Eigenvalues", "rank", "value", eigen.eigenvalues()));
        } else if (model instanceof IcaModel ica) {
            blocks.addAll(signals(view, ica));
            blocks.add(view.directions("How each source is mixed into the columns", "source", 1, ica.mixing()));
        }
        return blocks;
    }

    private static Block map(RowView view) {
        if (view.model() instanceof MapModel map) {
            return view.withColumns(view.map("The map.", map.coordinates().select(view.picks())));
        }
        Matrix places = ((Transformer) view.model()).transform(view.rows(), view.context());
        boolean ordered = view.model() instanceof PcaModel
                || view.model() instanceof SvdModel
                || view.model() instanceof EigenModel;
        if (ordered || places.columns() <= 2 || places.rows() <= 2) {
            return view.withColumns(view.map("The rows on the first two new coordinates.", places));
        }
        Matrix flat = Pca.of(2).fit(places, view.context()).transform(places, view.context());
        return view.withColumns(view.map("The rows' new coordinates, on their first two principal components.", flat));
    }

    /** Each stretch of rows is drawn by its most extreme one, so that a long signal keeps its outline. */
    private static List<Block> signals(RowView view, IcaModel ica) {
        Matrix sources =
                ica.transform(view.pipeline().reduce(view.prepared().matrix(), view.context()), view.context());
        int[] starts = Sampling.evenly(sources.rows(), SIGNAL_POINTS);
        List<Block> blocks = new ArrayList<>();
        for (int source = 0; source < Math.min(SIGNALS, sources.columns()); source++) {
            double[] extremes = new double[starts.length];
            for (int row = 0, stretch = 0; row < sources.rows(); row++) {
                stretch += stretch + 1 < starts.length && row == starts[stretch + 1] ? 1 : 0;
                double value = sources.get(row, source);
                extremes[stretch] = Math.abs(value) > Math.abs(extremes[stretch]) ? value : extremes[stretch];
            }
            blocks.add(Chart.lines("Source " + (source + 1), "row", "value")
                    .series("value", Arrays.stream(starts).asDoubleStream().toArray(), extremes));
        }
        return blocks;
    }
}
