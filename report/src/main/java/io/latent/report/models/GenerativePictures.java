package io.latent.report.models;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.TextColumn;
import io.latent.data.internal.Sampling;
import io.latent.model.Invertible;
import io.latent.model.Reconstructor;
import io.latent.model.Sampler;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.report.page.RowMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pictures of what a model rebuilds and what it draws. */
final class GenerativePictures {
    private static final int ACROSS = 8;
    private static final int DRAWN_ROWS = 1_500;

    private GenerativePictures() {}

    static List<Block> of(RowView view) {
        List<Block> blocks = new ArrayList<>();
        boolean restorable = view.pipeline().steps().stream()
                .filter(step -> !step.equals(view.model()))
                .allMatch(Invertible.class::isInstance);
        boolean pictures = view.isPictures() && restorable;
        if (view.model() instanceof Sampler sampler) {
            blocks.add(
                    pictures
                            ? Chart.images(
                                            "Drawn from the model",
                                            restored(view, sampler.sample(4 * ACROSS, 0, view.context())))
                                    .across(ACROSS)
                            : drawnBesideReal(view, sampler));
        }
        if (pictures && view.model() instanceof Reconstructor model) {
            Matrix originals = view.rows().select(Sampling.evenly(view.rows().rows(), 2 * ACROSS));
            List<double[]> before = restored(view, originals);
            List<double[]> after = restored(view, model.reconstruct(originals, view.context()));
            List<double[]> pairs = new ArrayList<>();
            int across = Math.min(ACROSS, before.size());
            for (int first = 0; first + across <= before.size(); first += across) {
                pairs.addAll(before.subList(first, first + across));
                pairs.addAll(after.subList(first, first + across));
            }
            blocks.add(Chart.images("Rows of the data, each above its reconstruction", pairs)
                    .across(across));
        }
        return blocks;
    }

    private static List<double[]> restored(RowView view, Matrix rows) {
        return List.of(view.pipeline().restore(rows, view.context()).toMatrix().toArray());
    }

    private static Block drawnBesideReal(RowView view, Sampler sampler) {
        Matrix real = view.rows().select(Sampling.evenly(view.rows().rows(), DRAWN_ROWS));
        Matrix drawn = sampler.sample(real.rows(), 0, view.context());
        Matrix places = view.flatten(Matrix.of(Stream.of(real.toArray(), drawn.toArray())
                .flatMap(Arrays::stream)
                .toArray(double[][]::new)));
        NumberColumn y = places.columns() > 1
                ? new NumberColumn("y", places, 1, false)
                : NumberColumn.of("y", Sampling.all(places.rows()));
        Column origin = new TextColumn(
                "origin",
                IntStream.range(0, places.rows())
                        .mapToObj(row -> row < real.rows() ? "the data" : "drawn")
                        .toList());
        return new RowMap(
                        "Rows drawn from the model, among rows of the data.",
                        new NumberColumn("x", places, 0, false),
                        y)
                .stretched()
                .names(row -> "")
                .columns(List.of(origin), column -> true)
                .chart();
    }
}
