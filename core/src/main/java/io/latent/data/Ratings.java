package io.latent.data;

import io.latent.data.internal.Buckets;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * Rows of a user, an item, and optionally a value and a time. The value is a rating or a count; without one, each row
 * counts once. Immutable.
 *
 * <pre>{@code
 * Ratings ratings = Ratings.builder().add("ann", "0114709", 4.5).add("bob", "0114709", 3).build();
 * }</pre>
 */
public final class Ratings implements Serializable {
    /** The largest size of a value, whose square must stay finite. */
    public static final double LARGEST = 1e150;

    /** What becomes of a user and an item that come in several rows. */
    public enum Repeats {
        /** The row with the latest time stands, and of equal times the last. */
        LATEST,
        /** The values are added up, and take the latest time. */
        SUM
    }

    private final Ids users;
    private final Ids items;
    private final int[] userOf;
    private final int[] itemOf;
    // Each of these is empty if the rows have none.
    private final double[] values;
    private final double[] times;

    Ratings(Ids users, Ids items, int[] userOf, int[] itemOf, double[] values, double[] times) {
        this.users = users;
        this.items = items;
        this.userOf = userOf;
        this.itemOf = itemOf;
        this.values = values;
        this.times = times;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Takes the columns that {@link RatingColumns} finds. A bad cell is refused with its place. */
    public static Ratings of(Table table) {
        return RatingColumns.of(table).ratings();
    }

    public int size() {
        return userOf.length;
    }

    public Ids users() {
        return users;
    }

    public Ids items() {
        return items;
    }

    /** Returns the number of a row's user. */
    public int user(int row) {
        return userOf[row];
    }

    /** Returns the number of a row's item. */
    public int item(int row) {
        return itemOf[row];
    }

    public boolean hasValues() {
        return values.length > 0;
    }

    public double value(int row) {
        return hasValues() ? values[row] : 1;
    }

    public boolean hasTimes() {
        return times.length > 0;
    }

    /** Returns a row's time in Unix seconds, or 0 if there are no times. */
    public double time(int row) {
        return hasTimes() ? times[row] : 0;
    }

    /** Returns the same rows, each counting once. */
    public Ratings withoutValues() {
        return new Ratings(users, items, userOf, itemOf, new double[0], times);
    }

    /** Returns the same rows with their items numbered among more, which must hold them all. */
    public Ratings amongItems(Ids all) {
        int[] numbers = items.names().stream().mapToInt(all::indexOf).toArray();
        if (Arrays.stream(numbers).anyMatch(number -> number < 0)) {
            throw new InvalidInputException("the ratings have an item that is not among those given");
        }
        int[] renumbered = new int[size()];
        Arrays.setAll(renumbered, row -> numbers[itemOf[row]]);
        return new Ratings(users, all, userOf, renumbered, values, times);
    }

    /** Returns the given rows, which know only their own users and items. */
    public Ratings select(int[] rows) {
        int[] newUsers = Arrays.stream(rows).map(this::user).toArray();
        int[] newItems = Arrays.stream(rows).map(this::item).toArray();
        return new Ratings(
                renumber(newUsers, users),
                renumber(newItems, items),
                newUsers,
                newItems,
                pick(values, rows, rows.length),
                pick(times, rows, rows.length));
    }

    private static Ids renumber(int[] numbers, Ids ids) {
        int[] renumbered = new int[ids.size()];
        List<String> names = new ArrayList<>();
        for (int row = 0; row < numbers.length; row++) {
            if (renumbered[numbers[row]] == 0) {
                names.add(ids.name(numbers[row]));
                renumbered[numbers[row]] = names.size();
            }
            numbers[row] = renumbered[numbers[row]] - 1;
        }
        return new Ids(names);
    }

    private static double[] pick(double[] column, int[] rows, int count) {
        double[] picked = new double[column.length == 0 ? 0 : count];
        for (int row = 0; row < picked.length; row++) {
            picked[row] = column[rows[row]];
        }
        return picked;
    }

    /** Returns one row for each pair, in the order of the users' numbers and then the items'. It takes linear time. */
    public Ratings distinct(Repeats rule) {
        int[] starts = Buckets.starts(userOf, size(), users.size());
        long[] keys = keysByUser(starts.clone());
        int[] newUsers = new int[size()];
        int[] newItems = new int[size()];
        int[] latest = new int[size()];
        double[] sums = new double[rule == Repeats.SUM ? size() : 0];
        int pair = -1;
        for (int user = 0; user < users.size(); user++) {
            for (int at = starts[user]; at < starts[user + 1]; at++) {
                int item = (int) (keys[at] >>> 32);
                int row = (int) keys[at];
                if (at == starts[user] || item != newItems[pair]) {
                    newUsers[++pair] = user;
                    newItems[pair] = item;
                    latest[pair] = row;
                } else if (time(row) >= time(latest[pair])) {
                    latest[pair] = row;
                }
                if (rule == Repeats.SUM) {
                    sums[pair] += value(row);
                }
            }
        }
        int count = pair + 1;
        return new Ratings(
                users,
                items,
                count == size() ? newUsers : Arrays.copyOf(newUsers, count),
                count == size() ? newItems : Arrays.copyOf(newItems, count),
                rule == Repeats.SUM ? Arrays.copyOf(sums, count) : pick(values, latest, count),
                pick(times, latest, count));
    }

    /** Returns each row as its item and its own number, by two stable counting sorts: by item, and then by user. */
    private long[] keysByUser(int[] nextOfUser) {
        int[] nextOfItem = Buckets.starts(itemOf, size(), items.size());
        long[] byItem = new long[size()];
        for (int row = 0; row < byItem.length; row++) {
            byItem[nextOfItem[itemOf[row]]++] = (long) userOf[row] << 32 | row;
        }
        long[] byUser = new long[size()];
        for (int item = 0, at = 0; item < items.size(); item++) {
            for (; at < nextOfItem[item]; at++) {
                byUser[nextOfUser[(int) (byItem[at] >>> 32)]++] = (long) item << 32 | (int) byItem[at];
            }
        }
        return byUser;
    }

    /** Returns {@link #distinct} rows as a matrix of users by items, which takes over a cell for each row. */
    public SparseMatrix toMatrix(float[] cells) {
        return SparseMatrix.ofRows(items.size(), Buckets.starts(userOf, size(), users.size()), itemOf, cells);
    }

    /** Returns rows in any order as a matrix of users by items, with a cell made of each value, unless a pair repeats. */
    public Optional<SparseMatrix> toMatrix(DoubleUnaryOperator cell, Context context) {
        return SparseMatrix.ofDistinctEntries(
                users.size(), items.size(), userOf, itemOf, row -> cell.applyAsDouble(value(row)), context);
    }

    /** Collects rows, which must all have the same parts. */
    public static final class Builder {
        private final List<String> users = new ArrayList<>();
        private final List<String> items = new ArrayList<>();
        private final List<Double> values = new ArrayList<>();
        private final List<Double> times = new ArrayList<>();

        private Builder() {}

        /** Adds an event with no value, such as a click, or an item in a basket. */
        public Builder add(String user, String item) {
            users.add(user);
            items.add(item);
            return this;
        }

        public Builder add(String user, String item, double value) {
            values.add(value);
            return add(user, item);
        }

        public Builder add(String user, String item, double value, double unixSeconds) {
            times.add(unixSeconds);
            return add(user, item, value);
        }

        public Ratings build() {
            List<Column> columns =
                    new ArrayList<>(List.of(new TextColumn("user", users), new TextColumn("item", items)));
            append("rating", values, columns);
            append("time", times, columns);
            return of(Table.of(columns));
        }

        private void append(String name, List<Double> cells, List<Column> columns) {
            if (cells.isEmpty()) {
                return;
            }
            if (cells.size() != users.size()) {
                throw InvalidInputException.of("only %d of the %d rows have a %s", cells.size(), users.size(), name);
            }
            columns.add(NumberColumn.of(
                    name, cells.stream().mapToDouble(cell -> cell).toArray()));
        }
    }
}
