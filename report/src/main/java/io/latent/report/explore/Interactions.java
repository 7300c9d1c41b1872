package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.RatingColumns;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.RatingNames;
import io.latent.data.internal.Sampling;
import io.latent.prepare.ColumnRole;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Who took which items: ratings, events such as clicks, or baskets. Read as a table they would be columns of meaningless
 * ids.
 *
 * @param ratings with values only if those are ratings
 * @param owner what takes the items, such as "user" or "basket"
 * @param titles what to call the items, by id, where that is known
 */
public record Interactions(Ratings ratings, String owner, Map<String, String> titles) {
    private static final int SAMPLE_ROWS = 2_000;
    private static final int FEWEST_IDS = 10;
    private static final int MOST_GRADES = 101;
    private static final int MOST_COLUMNS = 6;
    private static final Pattern AMOUNTS = Pattern.compile("(?i)count|plays|clicks|quantity|qty|weight");
    private static final Pattern BASKETS = Pattern.compile("(?i)(basket|order|transaction|invoice).*");
    private static final Pattern BETWEEN_TAGS = Pattern.compile("\\s*[|;]\\s*");

    public Interactions {
        titles = Map.copyOf(titles);
    }

    public static Interactions ofRatings(Ratings ratings) {
        return new Interactions(ratings, "user", Map.of());
    }

    public static Interactions ofBaskets(Ratings baskets) {
        return new Interactions(baskets.withoutValues(), "basket", Map.of());
    }

    /** Takes the columns that {@link RatingColumns} finds. Amounts, such as plays, count only as having taken the item. */
    public static Interactions of(Table table) {
        RatingColumns columns = RatingColumns.of(table);
        List<String> names = columns.names();
        Ratings ratings = columns.ratings();
        boolean graded = ratings.hasValues() && !AMOUNTS.matcher(names.get(2)).matches() && hasFewValues(ratings);
        return new Interactions(
                graded ? ratings : ratings.withoutValues(),
                BASKETS.matcher(names.get(0)).matches() ? "basket" : "user",
                Map.of());
    }

    /** Returns what a table holds if it is plainly pairs of ids, or a list of tags a row with nothing else to explore. */
    public static Optional<Interactions> in(Table table) {
        if (holdsPairs(table)) {
            return Optional.of(of(table));
        }

        return table.columns().size() <= MOST_COLUMNS ? tags(table) : Optional.empty();
    }

    /** Returns the same with titles for the items, by id. */
    public Interactions titled(Map<String, String> byItem) {
        return new Interactions(ratings, owner, byItem);
    }

    String title(String item) {
        return Statistics.shortened(titles.getOrDefault(item, item.matches("\\d+") ? "item " + item : item));
    }

    private static boolean hasFewValues(Ratings ratings) {
        return Arrays.stream(Sampling.evenly(ratings.size(), 10 * SAMPLE_ROWS))
                        .mapToDouble(ratings::value)
                        .distinct()
                        .count()
                <= MOST_GRADES;
    }

    private static boolean holdsPairs(Table table) {
        if (table.columns().size() < 2 || table.columns().size() > MOST_COLUMNS) {
            return false;
        }
        RatingColumns columns = RatingColumns.of(table);
        List<String> names = columns.names();
        List<Column> ids = names.subList(0, 2).stream().map(table::column).toList();
        boolean otherNumbers = table.columns().stream()
                .anyMatch(column -> column instanceof NumberColumn
                        && !names.contains(column.name())
                        && ColumnRole.of(column, table) == ColumnRole.NUMBER);
        if (otherNumbers || !ids.stream().allMatch(Interactions::mayBeIds)) {
            return false;
        }
        Ratings ratings;
        try {
            ratings = columns.ratings();
        } catch (InvalidInputException otherCells) {
            return false;
        }
        boolean repeat = Stream.of(ratings.users(), ratings.items())
                .allMatch(all -> all.size() >= FEWEST_IDS && all.size() <= 0.8 * ratings.size());
        boolean valuesFit = !ratings.hasValues()
                || hasFewValues(ratings)
                || AMOUNTS.matcher(names.get(2)).matches();
        boolean named = RatingNames.namesUsers(names) && RatingNames.namesItems(names.get(1));
        return repeat && valuesFit && (named || looksLikeALog(ratings, ids, table));
    }

    private static boolean mayBeIds(Column column) {
        return !(column instanceof NumberColumn numbers)
                || Arrays.stream(Sampling.evenly(column.rows(), SAMPLE_ROWS))
                        .allMatch(row -> numbers.get(row) % 1 == 0);
    }

    /** With no names to go by, no pair may come often, and the ids must be text, or be timed, or run user by user. */
    private static boolean looksLikeALog(Ratings ratings, List<Column> ids, Table table) {
        if (ratings.distinct(Ratings.Repeats.LATEST).size() < 0.99 * ratings.size()
                || table.columns().size() > 4) {
            return false;
        }
        long runs = IntStream.range(1, ratings.size())
                        .filter(row -> ratings.user(row) != ratings.user(row - 1))
                        .count()
                + 1;
        boolean timed = ratings.hasTimes() && ratings.time(0) > 5e8;
        boolean sparse = (double) ratings.users().size() * ratings.items().size() > 2.0 * ratings.size();
        boolean byUser = !table.hasNames()
                && runs == ratings.users().size()
                && (table.columns().size() < 4 || timed);
        return sparse && (timed || byUser || ids.stream().allMatch(TextColumn.class::isInstance));
    }

    private static Optional<Interactions> tags(Table table) {
        int[] sample = Sampling.evenly(table.rows(), SAMPLE_ROWS);
        List<Column> lists = table.columns().stream()
                .filter(column -> column instanceof TextColumn && holdsTags(column, sample))
                .toList();
        if (lists.size() != 1) {
            return Optional.empty();
        }
        Column list = lists.get(0);
        Survey rest = Survey.of(table, List.of(), List.of(list.name()), new SplittableRandom(0));
        if (!rest.measures().isEmpty() || !rest.categories().isEmpty()) {
            return Optional.empty();
        }
        Ratings.Builder rows = Ratings.builder();
        IntStream.range(0, table.rows())
                .forEach(row -> tagsOf(list, row).forEach(tag -> rows.add(String.valueOf(row + 1), tag)));
        return Optional.of(new Interactions(rows.build(), "row", Map.of()));
    }

    private static boolean holdsTags(Column column, int[] sample) {
        List<String> tags = Arrays.stream(sample)
                .boxed()
                .flatMap(row -> tagsOf(column, row))
                .toList();
        int distinct = Set.copyOf(tags).size();
        return tags.size() > 1.3 * sample.length && distinct > 2 && 5 * distinct < tags.size();
    }

    private static Stream<String> tagsOf(Column column, int row) {
        return BETWEEN_TAGS.splitAsStream(column.text(row)).filter(tag -> !tag.isEmpty());
    }
}
