package io.latent.report.models;

import io.latent.catalogue.Catalogue;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.parallel.Context;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.Prepared;
import io.latent.recommend.Recommender;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.report.page.Page;
import io.latent.sequence.SequenceModel;
import io.latent.sequence.Sequences;
import io.latent.text.Word2VecModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The page of any fitted model: its figures, the pictures that suit its kind, and how its fit went. */
public final class ModelPage {
    private static final int LONGEST_CURVE = 1_000;

    /** A table with what a pipeline's preparation made of it, for a caller that has both already. */
    public record Rows(Table table, Prepared prepared) {}

    private ModelPage() {}

    /**
     * Draws a model.
     *
     * @param data what it was fitted on: a table or {@link Rows} for a pipeline, and otherwise the estimator's own input
     * @param subject what to call the data
     */
    public static Page of(Model model, Object data, String subject, Context context) {
        Model last = model instanceof PipelineModel pipeline ? pipeline.last() : model;
        List<Block> pictures = new ArrayList<>(pictures(model, data, context));
        objective(model.report()).ifPresent(pictures::add);
        String summary =
                Catalogue.find(last.algorithm()).map(Catalogue.Entry::summary).orElse(last.algorithm());
        Page page = new Page(last.algorithm() + " of " + subject, summary);
        if (pictures.isEmpty()) {
            page.lead(figures(model));
        } else {
            page.lead(figures(model), pictures.remove(0));
        }
        List<List<String>> options = last.options().texts().entrySet().stream()
                .filter(option -> !option.getValue().isEmpty())
                .map(option -> List.of(option.getKey(), option.getValue()))
                .toList();
        return page.section("A closer look", pictures)
                .section("Options", List.of(new Block.Grid("", List.of("Option", "Value"), options)));
    }

    private static List<Block> pictures(Model model, Object data, Context context) {
        if (model instanceof MatrixModel bare && data instanceof Matrix matrix) {
            Table table = Table.of(matrix);
            return pictures(
                    PipelineModel.of(Preparation.defaults().fit(table, context), List.of(bare)), table, context);
        }
        if (model instanceof PipelineModel pipeline && data instanceof Table table) {
            return pictures(model, new Rows(table, pipeline.preparation().prepare(table, context)), context);
        }
        if (model instanceof PipelineModel pipeline && data instanceof Rows rows) {
            RowView view = RowView.of(pipeline, rows.table(), rows.prepared(), context);
            return Stream.of(ClusterPictures.of(view), CoordinatePictures.of(view), GenerativePictures.of(view))
                    .flatMap(List::stream)
                    .toList();
        }
        if (model instanceof SequenceModel fitted && data instanceof Sequences sequences) {
            return SequencePictures.of(fitted, sequences, context);
        }
        if (model instanceof Word2VecModel words) {
            return List.of(NameMap.of(
                    "commonest words", words.vectors().words(), words.vectors().matrix(), context));
        }
        return model instanceof Recommender recommender ? RecommenderPictures.of(recommender, context) : List.of();
    }

    private static Block figures(Model model) {
        List<Block.Point> points = new ArrayList<>();
        model.figures().forEach((name, value) -> {
            if (Words.fitsALine(value)) {
                points.add(new Block.Point(-1, name.replace('_', ' ') + ":", Words.figure(value)));
            }
        });
        FitReport report = model.report();
        if (report.stop() != FitReport.Stop.SOLVED) {
            points.add(new Block.Point(
                    -1,
                    "iterations:",
                    report.iterations() + " (" + OptionType.word(report.stop()).replace('-', ' ') + ")"));
        }
        report.notes().forEach(note -> points.add(new Block.Point(-1, "", note)));
        return new Block.Points(points);
    }

    private static Optional<Block> objective(FitReport report) {
        if (report.iterations() < 2) {
            return Optional.empty();
        }
        int[] steps = Sampling.evenly(report.iterations(), LONGEST_CURVE);
        return Optional.of(Chart.lines("How the fit went", "iteration", report.objectiveName())
                .series(
                        report.objectiveName(),
                        Arrays.stream(steps).mapToDouble(step -> step + 1).toArray(),
                        Arrays.stream(steps)
                                .mapToDouble(report.objective()::get)
                                .toArray()));
    }
}
