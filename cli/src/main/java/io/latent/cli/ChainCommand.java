package io.latent.cli;

import io.latent.catalogue.Models;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.model.Option;
import io.latent.sequence.Chain;
import io.latent.sequence.MarkovModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** {@code latent chain MODEL}: a row for each symbol of a Markov model. */
final class ChainCommand implements Command {
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "How many of the commonest symbols to print").byDefault(20);

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved markov model")
                .text("--reach", "SYMBOL", "Add the chance of meeting this symbol before the sequence ends")
                .option(COUNT)
                .output("Write a row for every symbol");
    }

    @Override
    public void run(Call call) throws IOException {
        Optional<Path> output = call.claimTable("-o");
        MarkovModel model = call.read(call.arguments().get(0), path -> Models.load(path, MarkovModel.class));
        Chain chain = model.chain();
        Map<String, double[]> figures = new LinkedHashMap<>();
        figures.put("start", model.next());
        figures.put(
                "bounce",
                chain.symbols().stream().mapToDouble(model::bounceRate).toArray());
        figures.put(
                "exit", chain.symbols().stream().mapToDouble(model::exitRate).toArray());
        figures.put("stationary", chain.stationary());
        call.arguments().text("--reach").ifPresent(target -> figures.put("reach", chain.reach(target)));
        List<Column> columns = new ArrayList<>(List.of(new TextColumn("symbol", chain.symbols())));
        figures.forEach((name, values) -> columns.add(NumberColumn.of(name, values)));
        Table table = Table.of(columns).select(Doubles.order(Doubles.scaled(-1, chain.occurrences())));
        if (output.isPresent()) {
            call.writeTable(output.get(), table);
        }
        List<List<Object>> shown = IntStream.range(
                        0, Math.min(table.rows(), call.arguments().find(COUNT).orElseThrow()))
                .mapToObj(row -> table.columns().stream()
                        .map(column -> cell(column, row))
                        .toList())
                .toList();
        call.finish(Summary.of(model)
                .rows(table.rows())
                .figure("recurrent_classes", chain.recurrentClasses().size())
                .records("symbols", table.names(), shown));
    }

    private static Object cell(Column column, int row) {
        return column instanceof NumberColumn numbers && !column.isMissing(row)
                ? (Object) numbers.get(row)
                : column.text(row);
    }
}
