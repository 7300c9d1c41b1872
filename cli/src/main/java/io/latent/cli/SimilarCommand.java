package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.model.Option;
import io.latent.text.WordVectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code latent similar MODEL NAME...}: the nearest words to each word, or to a sum such as king - man + woman. */
final class SimilarCommand implements Command {
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "How many to give for each").byDefault(10);
    private static final List<String> FIELDS = List.of("query", "similar", "rank", "similarity");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved model, or vectors in word2vec's or GloVe's format")
                .arguments("NAME", "Words; with + and - between them, an analogy")
                .option(COUNT)
                .output("Write the matches as a table");
    }

    @Override
    public void run(Call call) throws IOException {
        List<String> arguments = call.arguments().positional();
        List<String> names = arguments.subList(1, arguments.size());
        if (names.isEmpty()) {
            throw new InvalidInputException("name at least one word after the model");
        }
        int count = call.arguments().find(COUNT).orElseThrow();
        Optional<Path> output = call.claimTable("-o");
        List<List<Object>> rows = similarWords(CorpusKind.readVectors(arguments.get(0), call), names, count);
        if (output.isPresent()) {
            call.writeTable(output.get(), table(rows));
        }
        Summary summary = new Summary("similar");
        call.finish(output.isPresent() ? summary.rows(rows.size()) : summary.records("matches", FIELDS, rows));
    }

    private static List<List<Object>> similarWords(WordVectors vectors, List<String> names, int count) {
        List<List<Object>> rows = new ArrayList<>();
        boolean isSum = names.size() > 2 && (names.contains("+") || names.contains("-"));
        for (List<String> query :
                isSum ? List.of(names) : names.stream().map(List::of).toList()) {
            Map<Boolean, List<String>> terms = IntStream.range(0, query.size())
                    .filter(i -> !isSum || !List.of("+", "-").contains(query.get(i)))
                    .boxed()
                    .collect(Collectors.partitioningBy(
                            i -> i > 0 && query.get(i - 1).equals("-"),
                            Collectors.mapping(query::get, Collectors.toList())));
            List<WordVectors.Match> matches =
                    vectors.similar(terms.getOrDefault(false, List.of()), terms.getOrDefault(true, List.of()), count);
            for (int rank = 0; rank < matches.size(); rank++) {
                rows.add(List.of(
                        String.join(" ", query),
                        matches.get(rank).word(),
                        rank + 1,
                        matches.get(rank).similarity()));
            }
        }
        return rows;
    }

    private static Table table(List<List<Object>> rows) {
        return Table.of(
                new TextColumn(
                        FIELDS.get(0),
                        rows.stream().map(row -> (String) row.get(0)).toList()),
                new TextColumn(
                        FIELDS.get(1),
                        rows.stream().map(row -> (String) row.get(1)).toList()),
                NumberColumn.of(
                        FIELDS.get(2),
                        rows.stream().mapToInt(row -> (Integer) row.get(2)).toArray()),
                NumberColumn.of(
                        FIELDS.get(3),
                        rows.stream().mapToDouble(row -> (Double) row.get(3)).toArray()));
    }
}
