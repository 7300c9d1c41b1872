package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.model.Model;
import io.latent.model.ModelFile;
import io.latent.model.Option;
import io.latent.recommend.Recommendation;
import io.latent.recommend.Recommender;
import io.latent.recommend.Top;
import io.latent.text.Word2VecModel;
import io.latent.text.WordVectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code latent similar MODEL NAME...}: the nearest items or words to each, or to a sum such as king - man + woman. */
final class SimilarCommand implements Command {
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "How many to give for each").byDefault(10);
    private static final List<String> FIELDS = List.of("query", "similar", "rank", "similarity");

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved model, or vectors in word2vec's or GloVe's format")
                .arguments("NAME", "Items or words; words with + and - between them are an analogy")
                .option(COUNT)
                .output("Write the matches as a table");
        ItemLists.declare(syntax);
    }

    @Override
    public void run(Call call) throws IOException {
        List<String> arguments = call.arguments().positional();
        List<String> names = arguments.subList(1, arguments.size());
        if (names.isEmpty()) {
            throw new InvalidInputException("name at least one word or item after the model");
        }
        int count = call.arguments().find(COUNT).orElseThrow();
        Optional<Path> output = call.claimTable("-o");
        String file = arguments.get(0);
        Optional<Model> model =
                call.read(file, ModelFile::isOne) ? Optional.of(call.readModel(file)) : Optional.empty();
        Records matches = model.orElse(null) instanceof Recommender recommender
                ? similarItems(recommender, names, count, call)
                : new Records("matches", FIELDS, similarWords(vectors(model, file, call), names, count));
        call.finish(matches.deliver(output, new Summary("similar"), call));
    }

    private static Records similarItems(Recommender model, List<String> items, int count, Call call)
            throws IOException {
        Map<String, String> titles = ItemLists.titles(call);
        Top top = ItemLists.request(count, titles, call);
        List<List<Recommendation>> lists =
                items.stream().map(item -> model.similar(item, top)).toList();
        List<String> fields = titles.isEmpty()
                ? FIELDS
                : Stream.concat(FIELDS.stream(), Stream.of("title")).toList();
        return new Records("matches", fields, ItemLists.rows(items, lists, !titles.isEmpty()));
    }

    private static WordVectors vectors(Optional<Model> model, String file, Call call) throws IOException {
        if (Stream.of("--items", "--allow", "--deny").anyMatch(call.arguments()::has)) {
            throw new InvalidInputException("--items, --allow and --deny are for a recommender's items");
        }
        return model.orElse(null) instanceof Word2VecModel words ? words.vectors() : CorpusKind.readVectors(file, call);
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
}
