package io.latent.cli;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.Table;
import io.latent.data.internal.UnknownLabels;
import io.latent.data.internal.Words;
import io.latent.evaluate.Agreement;
import io.latent.evaluate.Dispersion;
import io.latent.evaluate.Silhouette;
import io.latent.io.TableReader;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.prepare.Preparation;
import io.latent.prepare.Prepared;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** {@code latent evaluate clusters FILE}: the indices of a clustering that is a column of the file. */
final class EvaluateClustersCommand implements Command {
    private static final Option<String> CLUSTERS = Option.of(
                    "clusters", OptionType.COLUMN, "Column of clusters; empty and -1 mean none")
            .byDefault("cluster");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("FILE", "The rows with their clusters, as a fit's -o writes them")
                .option(CLUSTERS)
                .text("--truth", "COLUMN", "Column of known labels to compare with")
                .options(Preparation.ALGORITHM.defaults())
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        Preparation preparation = Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults()));
        Table table = call.readTable(arguments.get(0));
        call.finish(call.about(arguments.get(0), () -> evaluate(table, preparation, call)));
    }

    private static Summary evaluate(Table table, Preparation preparation, Call call) {
        Column clusters = table.column(call.arguments().find(CLUSTERS).orElseThrow());
        Optional<Column> truth = call.arguments().text("--truth").map(table::column);
        int[] assigned = IntStream.range(0, table.rows())
                .filter(row -> !clusters.isMissing(row) && !clusters.text(row).equals("-1"))
                .toArray();
        Table rows = table.select(assigned);
        Prepared prepared = preparation
                .ignore(clusters.name(), truth.orElse(clusters).name())
                .prepare(rows, call.context());
        int[] labels =
                Categories.of(prepared.keptOf(rows.column(clusters.name()))).codes();
        Dispersion dispersion = Dispersion.of(prepared.matrix(), labels, call.context());
        long seed = call.arguments().find(Options.SEED).orElseThrow();
        Summary summary = new Summary("evaluate clusters")
                .rows(table.rows())
                .columns(prepared.model().columns())
                .figure("k", Arrays.stream(labels).max().orElseThrow() + 1)
                .figure("inertia", dispersion.inertia())
                .figure("silhouette", Silhouette.estimate(prepared.matrix(), labels, seed, call.context()))
                .figure("davies_bouldin", dispersion.daviesBouldin())
                .figure("calinski_harabasz", dispersion.calinskiHarabasz())
                .notes(prepared.model().report().notes());
        if (assigned.length < table.rows()) {
            summary.notes(
                    List.of("Left out " + Words.count(table.rows() - assigned.length, "row") + " in no cluster."));
        }
        if (labels.length > Silhouette.EXACT_ROWS) {
            summary.notes(List.of("The silhouette is the mean over a sample of rows, each measured against all."));
        }
        truth.ifPresent(column ->
                compare(rows.column(clusters.name()), UnknownLabels.emptied(rows.column(column.name())), summary));
        return summary;
    }

    private static void compare(Column clusters, Column truth, Summary summary) {
        int[] known = IntStream.range(0, truth.rows())
                .filter(row -> !truth.isMissing(row))
                .toArray();
        Agreement agreement = Agreement.of(
                Categories.of(clusters.select(known)).codes(),
                Categories.of(truth.select(known)).codes());
        summary.figure("adjusted_rand_index", agreement.adjustedRandIndex())
                .figure("mutual_information", agreement.mutualInformation())
                .figure("normalised_mutual_information", agreement.normalisedMutualInformation());
    }
}
