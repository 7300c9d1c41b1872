package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.io.TableReader;
import io.latent.manifold.MapQuality;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.prepare.Preparation;
import io.latent.prepare.Prepared;
import java.io.IOException;
import java.util.List;

/** {@code latent evaluate map DATA MAP}: how well any map keeps the neighbours of its rows. */
final class EvaluateMapCommand implements Command {
    private static final Option<Integer> NEIGHBORS =
            Option.integer("neighbors", 1, "Neighbours to compare").byDefault(10);
    private static final Option<Metric> METRIC =
            Option.choice("metric", List.of(Metric.EUCLIDEAN, Metric.COSINE), "Distance between rows of the data");
    private static final Option<List<String>> COORDINATES =
            Option.names("coordinates", "Columns of the map; by default, those that the data lacks");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("DATA", "The rows")
                .argument("MAP", "Their coordinates, as a fit's -o writes them")
                .option(NEIGHBORS)
                .option(METRIC)
                .option(COORDINATES)
                .options(Preparation.ALGORITHM.defaults())
                .options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        Preparation preparation = Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults()));
        int k = arguments.find(NEIGHBORS).orElseThrow();
        Metric metric = arguments.find(METRIC).orElseThrow();
        List<String> named = arguments.find(COORDINATES).orElseThrow();
        Table data = call.readTable(arguments.get(0));
        Table map = call.readTable(arguments.get(1));
        String[] alsoInData = named.stream()
                .filter(name -> data.hasNames() && data.indexOf(name) >= 0)
                .toArray(String[]::new);
        Prepared prepared = call.about(
                arguments.get(0), () -> preparation.ignore(alsoInData).prepare(data, call.context()));
        long seed = arguments.find(Options.SEED).orElseThrow();
        MapQuality quality = call.about(
                arguments.get(1),
                () -> MapQuality.of(
                        prepared.matrix(), coordinates(map, named, data, prepared), k, metric, seed, call.context()));
        Summary summary = new Summary("evaluate map")
                .rows(data.rows())
                .columns(prepared.model().columns())
                .figure("neighbors", k)
                .figure("trustworthiness", quality.trustworthiness())
                .figure("neighbor_recall", quality.neighborRecall())
                .notes(prepared.model().report().notes());
        if (prepared.matrix().rows() > MapQuality.EXACT_ROWS) {
            summary.notes(List.of("The figures are means over " + Words.count(MapQuality.EXACT_ROWS, "sampled row")
                    + ", each measured against all."));
        }
        call.finish(summary);
    }

    private static Matrix coordinates(Table map, List<String> named, Table data, Prepared prepared) {
        if (map.rows() != data.rows()) {
            throw InvalidInputException.of(
                    "the map has %s, and the data has %d", Words.count(map.rows(), "row"), data.rows());
        }
        List<String> names = !named.isEmpty()
                ? named
                : map.names().stream()
                        .filter(name -> !map.hasNames() || data.indexOf(name) < 0)
                        .toList();
        if (names.isEmpty()) {
            throw new InvalidInputException(
                    "the map has no column that the data lacks: name its columns with --coordinates");
        }
        return Table.of(names.stream()
                        .map(name -> prepared.keptOf(map.numbers(name)))
                        .toList())
                .toMatrix();
    }
}
