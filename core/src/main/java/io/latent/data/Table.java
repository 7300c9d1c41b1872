package io.latent.data;

import io.latent.data.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** Columns of equal length, with distinct names. Immutable. */
public final class Table {
    private final List<Column> columns;
    private final Map<String, Integer> places = new HashMap<>();
    private final boolean named;
    private final Origin origin;

    /**
     * What a table's file says about it.
     *
     * @param places where each row stood, such as "line 12"
     * @param notes what the reader skipped or assumed
     * @param omitsZeros whether the format leaves out a column that is all zero, as LIBSVM does
     */
    public record Origin(IntFunction<String> places, List<String> notes, boolean omitsZeros) {
        /** The origin of a table that knows its rows by number alone. */
        public static final Origin NONE = new Origin(row -> "row " + (row + 1), List.of(), false);
    }

    private Table(List<? extends Column> columns, boolean named, Origin origin) {
        this.origin = origin;
        this.columns = List.copyOf(columns);
        this.named = named;
        for (Column column : columns) {
            if (places.putIfAbsent(column.name(), places.size()) != null) {
                throw InvalidInputException.of("two columns are named '%s'", column.name());
            }
            if (column.rows() != rows()) {
                throw InvalidInputException.of(
                        "column '%s' has %d rows, and the first has %d", column.name(), column.rows(), rows());
            }
        }
    }

    public static Table of(Column... columns) {
        return of(List.of(columns));
    }

    public static Table of(List<? extends Column> columns) {
        return new Table(columns, true, Origin.NONE);
    }

    /** Returns a view of a matrix, whose columns are known by position and called column1, column2 and so on. */
    public static Table of(Matrix matrix) {
        return of(matrix, numbered("column", 1, matrix.columns())).withoutNames();
    }

    /** Returns a view of a matrix, with a name for each column. */
    public static Table of(Matrix matrix, List<String> names) {
        if (names.size() != matrix.columns()) {
            throw InvalidInputException.of("%d names for %d columns", names.size(), matrix.columns());
        }
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            columns.add(new NumberColumn(name, matrix, columns.size(), false));
        }
        return of(columns);
    }

    /** Returns names such as pc1, pc2, pc3. */
    public static List<String> numbered(String prefix, int first, int count) {
        String[] names = new String[count];
        Arrays.setAll(names, i -> prefix + (first + i));
        return List.of(names);
    }

    /** Returns the same columns, marked as known by position: their names were made up. */
    public Table withoutNames() {
        return new Table(columns, false, origin);
    }

    /** Returns the same columns, with what their file says about them. */
    public Table from(Origin newOrigin) {
        return new Table(columns, named, newOrigin);
    }

    public Origin origin() {
        return origin;
    }

    /** Returns where a row stood in its file, such as "line 12", for a message. It may have to read the file again. */
    public String place(int row) {
        return origin.places().apply(row);
    }

    /** Returns whether the names came with the data. */
    public boolean hasNames() {
        return named;
    }

    public int rows() {
        return columns.isEmpty() ? 0 : columns.get(0).rows();
    }

    public List<Column> columns() {
        return columns;
    }

    public List<String> names() {
        List<String> names = new ArrayList<>();
        columns.forEach(column -> names.add(column.name()));
        return names;
    }

    /** Returns a column's place from 0, or -1 if there is none of that name. */
    public int indexOf(String name) {
        return places.getOrDefault(name, -1);
    }

    /** Returns the column of that name, or throws with the names that there are. */
    public Column column(String name) {
        if (indexOf(name) < 0) {
            throw InvalidInputException.of("there is no column '%s'. The columns are %s", name, Words.list(names()));
        }
        return columns.get(indexOf(name));
    }

    /** Returns the column of that name, which must hold numbers. */
    public NumberColumn numbers(String name) {
        if (column(name) instanceof NumberColumn numbers) {
            return numbers;
        }
        String fault = ((TextColumn) column(name)).fault();
        throw new InvalidInputException(fault == null ? "column '" + name + "' holds text, not numbers" : fault);
    }

    /** Returns the given rows in the given order, with an empty row for each -1. */
    public Table select(int[] picks) {
        List<Column> picked = new ArrayList<>();
        columns.forEach(column -> picked.add(column.select(picks)));
        int[] rows = picks.clone();
        IntFunction<String> before = origin.places();
        return new Table(
                picked, named, new Origin(row -> before.apply(rows[row]), origin.notes(), origin.omitsZeros()));
    }

    /** Returns these columns and then the other's. A name that is taken gets a number, as in cluster_2. */
    public Table append(Table other) {
        List<Column> all = new ArrayList<>(columns);
        Set<String> taken = new HashSet<>(places.keySet());
        other.columns.forEach(column -> all.add(column.named(claimName(column.name(), taken))));
        return new Table(all, true, origin);
    }

    /** Adds a name to those taken, with a number if it is there already, and returns it. */
    public static String claimName(String name, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(free); number++) {
            free = name + "_" + number;
        }
        return free;
    }

    /** Returns the table as a matrix. Every column must hold numbers. */
    public Matrix toMatrix() {
        List<NumberColumn> numbers = new ArrayList<>();
        columns.forEach(column -> numbers.add(numbers(column.name())));
        return ColumnGather.matrixOf(numbers, rows());
    }
}
