package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.RatingNames;
import io.latent.io.TableReader;
import io.latent.model.Option;
import io.latent.recommend.NeighborsModel;
import io.latent.recommend.Recommendation;
import io.latent.recommend.Recommender;
import io.latent.recommend.Top;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code latent recommend MODEL}: the best unseen items for one user, for all, or for new ones. */
final class RecommendCommand implements Command {
    private static final Option<Integer> COUNT =
            Option.integer("n", 1, "Items for each user").byDefault(10);
    private static final String NEW_USER = "new";
    private static final int REASONS = 3;

    @Override
    public void declare(Syntax syntax) {
        syntax.argument("MODEL", "A saved recommender")
                .text("--user", "ID", "Recommend to this user")
                .flag("--all-users", "Recommend to every user of the model")
                .text(
                        "--history",
                        "FILE",
                        "Recommend to new users: rows of user, item and rating, or of item and rating")
                .option(COUNT)
                .flag("--explain", "Name the neighbours behind each item, for a neighbors model")
                .output("Write the lists as a table");
        ItemLists.declare(syntax);
        syntax.options(TableReader.OPTIONS);
    }

    @Override
    public void run(Call call) throws IOException {
        Arguments arguments = call.arguments();
        if (Stream.of("--user", "--all-users", "--history")
                        .filter(arguments::has)
                        .count()
                != 1) {
            throw new InvalidInputException("give one of --user, --all-users and --history");
        }
        Optional<Path> output = call.claimTable("-o");
        Recommender model = ItemLists.readModel(arguments.get(0), call);
        if (arguments.has("--explain") && !(model instanceof NeighborsModel)) {
            throw InvalidInputException.of("--explain is for a neighbors model, and this one is %s", model.algorithm());
        }
        Map<String, String> titles = ItemLists.titles(call);
        Top top = ItemLists.request(arguments.find(COUNT).orElseThrow(), titles, call);
        Summary summary = Summary.of(model);
        Map<String, Map<String, Double>> histories = arguments.has("--history") ? histories(model, call) : Map.of();
        List<String> users;
        List<List<Recommendation>> lists;
        if (arguments.has("--history")) {
            users = List.copyOf(histories.keySet());
            lists = histories.values().stream()
                    .map(history -> model.recommend(history, top))
                    .toList();
            List<String> items = histories.values().stream()
                    .flatMap(history -> history.keySet().stream())
                    .distinct()
                    .toList();
            summary.notes(RatingsKind.unknown(items, model.items(), "item", "they were ignored"));
        } else {
            users = arguments.text("--user").map(List::of).orElse(model.users().names());
            lists = model.recommend(users, top, call.context());
            summary.notes(RatingsKind.unknown(users, model.users(), "user", "the list is of popular items"));
        }
        List<String> fields = new ArrayList<>(List.of("user", "item", "rank", "score"));
        List<List<Object>> rows = ItemLists.rows(users, lists, !titles.isEmpty());
        if (!titles.isEmpty()) {
            fields.add("title");
        }
        if (arguments.has("--explain")) {
            fields.add("because");
            rows.forEach(row -> row.add(because((NeighborsModel) model, row, histories, titles)));
        }
        call.finish(new Records("recommendations", fields, rows).deliver(output, summary, call));
    }

    private static String because(
            NeighborsModel model,
            List<Object> row,
            Map<String, Map<String, Double>> histories,
            Map<String, String> titles) {
        String user = (String) row.get(0);
        String item = (String) row.get(1);
        Map<String, Double> history = histories.get(user);
        List<NeighborsModel.Reason> reasons =
                history == null ? model.explain(user, item) : model.explain(history, item);
        return reasons.isEmpty()
                ? "popularity"
                : reasons.stream()
                        .limit(REASONS)
                        .map(NeighborsModel.Reason::neighbor)
                        .map(id -> model.isByUser() ? "user " + id : titles.getOrDefault(id, id))
                        .collect(Collectors.joining("; "));
    }

    /** Returns each new user's value for each item. Repeats follow the rule of the fit. */
    private static Map<String, Map<String, Double>> histories(Recommender model, Call call) throws IOException {
        String file = call.arguments().required("--history");
        Table table = RatingsKind.readTable(file, call);
        Ratings rows = call.about(file, () -> Ratings.of(withUsers(table, model)));
        if (!rows.hasValues() && !model.isImplicit()) {
            throw InvalidInputException.of("%s has no ratings, and the model was fitted on them", file);
        }
        Ratings pairs = rows.distinct(model.repeats());
        Map<String, Map<String, Double>> histories = new LinkedHashMap<>();
        for (int row = 0; row < pairs.size(); row++) {
            histories
                    .computeIfAbsent(pairs.users().name(pairs.user(row)), user -> new LinkedHashMap<>())
                    .put(pairs.items().name(pairs.item(row)), pairs.value(row));
        }
        return histories;
    }

    /** Gives a column of users to a table that starts with its items: one whose second column is not of known items. */
    private static Table withUsers(Table table, Recommender model) {
        int width = table.columns().size();
        boolean startsWithItems = width == 1
                || (width == 2
                        && !RatingNames.namesUsers(table.names())
                        && (!model.isImplicit()
                                || known(table.columns().get(0), model)
                                        > known(table.columns().get(1), model)));
        if (!startsWithItems) {
            return table;
        }
        List<Column> columns = new ArrayList<>();
        columns.add(new TextColumn("user", Collections.nCopies(table.rows(), NEW_USER)));
        columns.add(table.columns().get(0).named("item"));
        table.columns().stream().skip(1).forEach(column -> columns.add(column.named("rating")));
        return Table.of(columns).from(table.origin());
    }

    private static long known(Column column, Recommender model) {
        return IntStream.range(0, column.rows())
                .filter(row -> model.items().indexOf(column.text(row)) >= 0)
                .count();
    }
}
