package io.latent.data;

import io.latent.data.internal.ColumnValues;
import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table that hold the user, the item, and optionally the rating and the time. Each is found by one of
 * its usual names, in any letter case. The user and the item are otherwise the first columns that are left. The rating
 * is otherwise the next column of numbers. Only in a table with no header is the time known by its place, the fourth.
 */
public final class RatingColumns {
    private static final List<String> USER =
            withIds("user", "customer", "visitor", "basket", "order", "transaction", "invoice");
    private static final List<String> ITEM = withIds("item", "movie", "product", "book", "song", "track", "artist");
    private static final List<String> RATING =
            List.of("rating", "stars", "score", "count", "plays", "clicks", "quantity", "weight", "value");
    private static final List<String> TIME = List.of("time", "timestamp", "date", "datetime");

    private final Table table;
    private final List<Column> parts;
    private final @Nullable Column rating;
    private final @Nullable Column time;

    private RatingColumns(Table table) {
        this.table = table;
        List<Column> left = new ArrayList<>(table.columns());
        Column user = take(left, USER);
        Column item = take(left, ITEM);
        Column namedRating = take(left, RATING);
        Column namedTime = take(left, TIME);
        user = user == null ? next(left) : user;
        item = item == null ? next(left) : item;
        if (user == null || item == null) {
            throw InvalidInputException.of(
                    "a column of users and one of items are needed, and the columns are %s", Words.list(table.names()));
        }
        // Beside a header, a further column of text is more likely a title than a column of faulty ratings.
        left.removeIf(column -> table.hasNames() && column instanceof TextColumn text && text.fault() == null);
        rating = namedRating == null ? next(left) : namedRating;
        time = table.hasNames() ? namedTime : next(left);
        parts = Stream.of(user, item, rating, time).filter(Objects::nonNull).toList();
    }

    public static RatingColumns of(Table table) {
        return new RatingColumns(table);
    }

    /** Returns the names of columns that a reader should keep as exact text, as it should the first two. */
    public static String[] idNames() {
        return Stream.concat(USER.stream(), ITEM.stream()).toArray(String[]::new);
    }

    /** Returns whether a column has one of the usual names for users. */
    public static boolean namesUsers(List<String> header) {
        return header.stream().anyMatch(name -> USER.contains(name.toLowerCase(Locale.ROOT)));
    }

    /** Returns whether a column's name is one of the usual ones for items. */
    public static boolean namesItems(String name) {
        return ITEM.contains(name.toLowerCase(Locale.ROOT));
    }

    private static List<String> withIds(String... nouns) {
        return Stream.of(nouns)
                .flatMap(noun -> Stream.of(noun + "_id", noun + "id", noun + "-id", noun + " id", noun))
                .toList();
    }

    private static @Nullable Column take(List<Column> left, List<String> names) {
        for (String name : names) {
            for (int place = 0; place < left.size(); place++) {
                if (left.get(place).name().equalsIgnoreCase(name)) {
                    return left.remove(place);
                }
            }
        }
        return null;
    }

    private static @Nullable Column next(List<Column> left) {
        return left.isEmpty() ? null : left.remove(0);
    }

    /** Returns the names of the columns that were found. */
    public List<String> names() {
        return parts.stream().map(Column::name).toList();
    }

    /** Returns every part. A missing id, or a rating or time that is not one, is refused with its place. */
    public Ratings ratings() {
        return build(
                rating == null ? new double[0] : ColumnValues.numbers(table, rating),
                time == null ? new double[0] : ColumnValues.times(table, time));
    }

    /** Returns the users and items alone. */
    public Ratings pairs() {
        return build(new double[0], new double[0]);
    }

    private Ratings build(double[] values, double[] times) {
        Categories users = ids(parts.get(0), "user");
        Categories items = ids(parts.get(1), "item");
        return new Ratings(new Ids(users.names()), new Ids(items.names()), users.codes(), items.codes(), values, times);
    }

    private Categories ids(Column column, String part) {
        Categories ids = Categories.of(column);
        int[] codes = ids.codes();
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] < 0) {
                throw InvalidInputException.of("%s has no %s", table.place(row), part);
            }
        }
        return ids;
    }
}
