package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.Preparation;
import io.latent.prepare.Prepared;
import io.latent.search.Index;
import io.latent.search.IndexModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Serves {@code index}: a table like any other, whose rows keep their numbers and may have ids. */
final class IndexKind implements InputKind {
    static final String ID = "--id";

    private final TableKind tables = new TableKind();

    /** Returns the table's ids for some rows, or none if the call names no column of them. */
    static List<String> ids(Arguments arguments, Table table, int[] rows) {
        if (!arguments.has(ID)) {
            return List.of();
        }
        Column column = table.column(arguments.required(ID));
        List<String> ids = new ArrayList<>();
        for (int place : rows) {
            if (column.isMissing(place)) {
                throw InvalidInputException.of("%s has no id in '%s'", table.place(place), column.name());
            }
            ids.add(column.text(place));
        }
        return ids;
    }

    /** Reads a table, with the column of ids exactly as it is written. */
    static Table read(Call call, String file) throws IOException {
        TableReader reader = call.tableReader();
        return call.readTable(
                file, call.arguments().text(ID).map(reader::textColumns).orElse(reader));
    }

    /** Returns the table's row for each row that was kept. */
    static int[] rowNumbers(Prepared prepared) {
        return IntStream.range(0, prepared.matrix().rows())
                .map(prepared::tableRow)
                .toArray();
    }

    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.name().equals("index");
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        syntax.text(ID, "COLUMN", "Column of the rows' own ids; without it they go by number, from 0")
                .options(Preparation.ALGORITHM.defaults())
                .options(TableReader.OPTIONS);
    }

    @Override
    public void declareApply(Syntax syntax) {
        tables.declareApply(syntax);
    }

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        Arguments arguments = call.arguments();
        Optional<Path> output = call.claimTable("-o");
        Preparation asked = Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults()));
        Preparation preparation = arguments.text(ID).map(asked::ignore).orElse(asked);
        String file = arguments.get(0);
        Table table = read(call, file);
        Prepared prepared = call.about(file, () -> preparation.prepare(table, call.context()));
        IndexModel index = call.about(file, () -> {
            List<String> ids = ids(arguments, table, rowNumbers(prepared));
            return Index.ALGORITHM
                    .estimator(options)
                    .fit(prepared.matrix(), call.context())
                    .withIds(ids)
                    .withRowNumbers(rowNumbers(prepared), table.rows());
        });
        PipelineModel model = PipelineModel.of(prepared.model(), List.of(index));
        if (output.isPresent()) {
            call.writeResult(output.get(), table, model.apply(prepared, Output.PREDICT, call.context()));
        }
        return new Fit(model, table, Summary.of(model).rows(table.rows()).fit(model));
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) throws IOException {
        return tables.apply(model, what, call);
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) throws IOException {
        return tables.sample(model, count, seed, call);
    }
}
