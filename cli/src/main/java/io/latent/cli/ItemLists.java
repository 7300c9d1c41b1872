package io.latent.cli;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.RatingNames;
import io.latent.io.TableReader;
import io.latent.model.Model;
import io.latent.recommend.Recommendation;
import io.latent.recommend.Recommender;
import io.latent.recommend.Top;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the commands that list items share: the lists of allowed and denied items, titles, and the table of results. */
final class ItemLists {
    private ItemLists() {}

    static void declare(Syntax syntax) {
        syntax.text("--items", "FILE", "Show titles from this table of item and title")
                .text("--allow", "FILE", "Give only these items, one a line")
                .text("--deny", "FILE", "Never give these items, one a line");
    }

    static Recommender readModel(String file, Call call) throws IOException {
        Model model = call.readModel(file);
        if (model instanceof Recommender recommender) {
            return recommender;
        }
        throw InvalidInputException.of("%s holds a %s model, which is not a recommender", file, model.algorithm());
    }

    static Top request(int count, Map<String, String> titles, Call call) throws IOException {
        Top top = Top.of(count).titles(titles);
        Optional<String> allow = call.arguments().text("--allow");
        Optional<String> deny = call.arguments().text("--deny");
        top = allow.isPresent() ? top.allow(lines(allow.get(), call)) : top;
        return deny.isPresent() ? top.deny(lines(deny.get(), call)) : top;
    }

    static List<String> lines(String file, Call call) throws IOException {
        return call.about(file, () -> {
            try (BufferedReader text = call.openText(file)) {
                return text.lines().toList();
            }
        });
    }

    /** Returns the titles of --items by id. The columns are found by name, or else are the first two. */
    static Map<String, String> titles(Call call) throws IOException {
        Optional<String> file = call.arguments().text("--items");
        if (file.isEmpty()) {
            return Map.of();
        }
        String[] textual = Stream.concat(Stream.of(RatingNames.ofIds()), Stream.of("title", "name"))
                .toArray(String[]::new);
        Table table = call.readTable(
                file.get(), TableReader.defaults().textColumnsAt(0, 1).textColumns(textual));
        if (table.columns().size() < 2) {
            throw InvalidInputException.of("%s needs a column of items and then one of titles", file.get());
        }
        Column names = table.columns().stream()
                .filter(column -> column.name().matches("(?i)title|name"))
                .findFirst()
                .orElse(table.columns().get(1));
        List<Column> others = table.columns().stream()
                .filter(column -> !column.name().equals(names.name()))
                .toList();
        Column ids = others.stream()
                .filter(column -> RatingNames.namesItems(column.name()))
                .findFirst()
                .orElse(others.get(0));
        Map<String, String> titles = new HashMap<>();
        // A first row of text alone may have been taken for a header.
        titles.put(ids.name(), names.name());
        IntStream.range(0, table.rows())
                .filter(row -> !names.text(row).isEmpty())
                .forEach(row -> titles.put(ids.text(row), names.text(row)));
        return titles;
    }

    /** Returns a row for each item of each owner's list: the owner, the item, its rank, its score, and any title. */
    static List<List<Object>> rows(List<String> owners, List<List<Recommendation>> lists, boolean titled) {
        List<List<Object>> rows = new ArrayList<>();
        for (int owner = 0; owner < owners.size(); owner++) {
            int rank = 0;
            for (Recommendation item : lists.get(owner)) {
                List<Object> row = new ArrayList<>(List.of(owners.get(owner), item.item(), ++rank, item.score()));
                if (titled) {
                    row.add(item.title());
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
