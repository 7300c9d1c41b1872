package io.latent.data;

import io.latent.data.internal.ColumnValues;
import io.latent.data.internal.RatingNames;
import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table that hold the user, the item, and optionally the rating and the time. Each is found by one of
 * its usual names, in any letter case. The user and the item are otherwise the first columns that are left, and the time
 * any that plainly holds times. The rating is otherwise the one column of amounts that is left: if there are several, it
 * must be named. A table with no header has its columns in that order.
 */
public final class RatingColumns {
    // In Unix seconds this is 1973, and far above any rating or count.
    private static final double EARLIEST_TIME = 1e8;

    private final Table table;
    private final Column user;
    private final Column item;
    private final List<Column> ratings;
    private final @Nullable Column time;
    private final boolean guessed;

    private RatingColumns(
            Table table,
            @Nullable Column user,
            @Nullable Column item,
            List<Column> ratings,
            @Nullable Column time,
            boolean guessed) {
        if (user == null || item == null) {
            throw InvalidInputException.of(
                    "a column of users and one of items are needed, and the columns are %s", Words.list(table.names()));
        }
        this.table = table;
        this.user = user;
        this.item = item;
        this.ratings = ratings;
        this.time = time;
        this.guessed = guessed;
    }

    /** Finds the columns. Where there are both customers and orders, the customers are the users. */
    public static RatingColumns of(Table table) {
        return find(table, RatingNames.PEOPLE, RatingNames.BASKETS);
    }

    /** Does the same, but takes the orders before the customers. */
    public static RatingColumns ofBaskets(Table table) {
        return find(table, RatingNames.BASKETS, RatingNames.PEOPLE);
    }

    /** Takes the names of the user's column and the item's, and then of the rating's, the time's, or both. */
    public static RatingColumns of(Table table, List<String> names) {
        if (names.size() < 2 || names.size() > 4 || Set.copyOf(names).size() < names.size()) {
            throw new InvalidInputException(
                    "columns must be those of the user, the item, and at most a rating and a time");
        }
        List<Column> left = new ArrayList<>(names.stream().map(table::column).toList());
        Column user = left.remove(0);
        Column item = left.remove(0);
        Column time = left.size() == 2 ? left.remove(1) : take(left, RatingColumns::holdsTimes);
        return new RatingColumns(table, user, item, left, time, false);
    }

    private static RatingColumns find(Table table, List<String> owners, List<String> otherOwners) {
        if (!table.hasNames() && table.columns().size() >= 2) {
            return of(table, table.names().subList(0, Math.min(4, table.names().size())));
        }
        List<Column> left = new ArrayList<>(table.columns());
        Column user = takeNamed(left, owners);
        user = user == null ? takeNamed(left, otherOwners) : user;
        Column item = takeNamed(left, RatingNames.ITEMS);
        Column rating = takeNamed(left, RatingNames.RATINGS);
        Column time = takeNamed(left, RatingNames.TIMES);
        user = user == null ? takeIds(left) : user;
        item = item == null ? takeIds(left) : item;
        time = time == null ? take(left, RatingColumns::holdsTimes) : time;
        List<Column> ratings =
                rating == null ? left.stream().filter(RatingColumns::mayRate).toList() : List.of(rating);
        return new RatingColumns(table, user, item, ratings, time, true);
    }

    private static @Nullable Column takeNamed(List<Column> left, List<String> names) {
        for (String name : names) {
            Column named = take(left, column -> column.name().equalsIgnoreCase(name));
            if (named != null) {
                return named;
            }
        }
        return null;
    }

    /** Takes the first column, but passes over a second kind of owner and times while there is any other. */
    private static @Nullable Column takeIds(List<Column> left) {
        Column likely = take(left, column -> !RatingNames.namesUsers(List.of(column.name())) && !holdsTimes(column));
        return likely == null ? take(left, column -> true) : likely;
    }

    private static @Nullable Column take(List<Column> left, Predicate<Column> suits) {
        for (int place = 0; place < left.size(); place++) {
            if (suits.test(left.get(place))) {
                return left.remove(place);
            }
        }
        return null;
    }

    /** Judges by the first cell: an ISO date, or many seconds under a name that suits them. */
    private static boolean holdsTimes(Column column) {
        String first = column.rows() == 0 ? "" : column.text(0).strip();
        double number = ColumnValues.number(first);
        return Double.isNaN(number)
                ? !Double.isNaN(ColumnValues.time(first))
                : number >= EARLIEST_TIME && RatingNames.suitsTimes(column.name());
    }

    /** A further column of text is more likely a title than a column of faulty ratings. */
    private static boolean mayRate(Column column) {
        boolean words = column instanceof TextColumn text && text.fault() == null;
        return !words && !RatingNames.namesIds(column.name()) && !holdsTimes(column);
    }

    /** Returns the names of the columns that were found: user, item, and any rating and time. */
    public List<String> names() {
        return Stream.of(user, item, ratings.size() == 1 ? ratings.get(0) : null, time)
                .filter(Objects::nonNull)
                .map(Column::name)
                .toList();
    }

    /** Returns the name of the rating's column, or throws if it could be any of several. */
    public Optional<String> ratingName() {
        if (ratings.size() > 1) {
            throw InvalidInputException.of(
                    "any of %s could be the rating. Name the columns to use, as with --columns %s,%s,%s",
                    Words.list(ratings.stream().map(Column::name).toList()),
                    user.name(),
                    item.name(),
                    ratings.get(0).name());
        }
        return ratings.stream().map(Column::name).findFirst();
    }

    public Optional<String> timeName() {
        return Optional.ofNullable(time).map(Column::name);
    }

    /** Returns every part. A missing id, or a rating or time that is not one, is refused with its place. */
    public Ratings ratings() {
        Ratings all = build(
                ratingName().isEmpty() ? new double[0] : ColumnValues.numbers(table, ratings.get(0)),
                time == null ? new double[0] : ColumnValues.times(table, time));
        if (guessed
                && time == null
                && all.hasValues()
                && !RatingNames.namesCounts(ratings.get(0).name())) {
            requireNoRepeatsInDoubt(all);
        }
        return all;
    }

    /** The last line need not be the latest, if the file has dates that cannot be read. */
    private void requireNoRepeatsInDoubt(Ratings all) {
        for (Column column : table.columns()) {
            if (!names().contains(column.name())
                    && RatingNames.suitsDates(column.name())
                    && !column.isMissing(0)
                    && all.distinct(Ratings.Repeats.LATEST).size() < all.size()) {
                throw InvalidInputException.of(
                        "some pairs are rated twice, and %s cannot say which came last: '%s' is not a time such as"
                                + " 2024-05-31. Rewrite it, or go by the order of the lines with --columns %s",
                        column.name(), column.text(0), String.join(",", names()));
            }
        }
    }

    /** Returns the users and items alone. */
    public Ratings pairs() {
        return build(new double[0], new double[0]);
    }

    private Ratings build(double[] values, double[] times) {
        Categories users = ids(user, "user");
        Categories items = ids(item, "item");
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
