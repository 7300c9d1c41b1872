package io.latent.neural;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.UnknownLabels;
import io.latent.data.internal.Words;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns of a table that an {@link Imputer} works on, as one matrix: the numbers, then a 0/1 column for each category. */
final class TableCells {
    private static final int MOST_CATEGORIES = 100;

    private final Table table;
    private final List<String> numeric;
    private final Map<String, Categories> categorical = new LinkedHashMap<>();

    private TableCells(Table table, List<String> numeric, List<String> categoricalNames) {
        this.table = table;
        this.numeric = numeric;
        for (String name : categoricalNames) {
            Categories categories = Categories.of(table.column(name));
            if (categories.names().isEmpty() || categories.names().size() > MOST_CATEGORIES) {
                throw InvalidInputException.of(
                        "column '%s' has %d categories, and may have 1 to %d",
                        name, categories.names().size(), MOST_CATEGORIES);
            }
            categorical.put(name, categories);
        }
    }

    private static Table withGapsIn(List<String> categorical, Table table) {
        Table emptied = Table.of(table.columns().stream()
                        .map(column -> categorical.contains(column.name()) ? UnknownLabels.emptied(column) : column)
                        .toList())
                .from(table.origin());
        return table.hasNames() ? emptied : emptied.withoutNames();
    }

    /** Chooses the columns as every algorithm does. */
    static TableCells of(Table table, Options options, Context context) {
        Options choice = Preparation.ALGORITHM.defaults();
        for (Option<?> option : List.of(Imputer.COLUMNS, Imputer.IGNORE, Imputer.CATEGORICAL)) {
            choice = choice.with(option.name(), options.text(option));
        }
        List<String> categorical = options.get(Imputer.CATEGORICAL);
        List<String> used = Preparation.of(choice)
                .missing(Preparation.Missing.MEDIAN)
                .fit(table, context)
                .columns();
        return new TableCells(
                withGapsIn(categorical, table),
                used.stream().filter(name -> !categorical.contains(name)).toList(),
                categorical);
    }

    /** Returns the first of the matrix's columns for each of the table's, and last, their number. */
    int[] groups() {
        int[] starts = Sampling.all(numeric.size() + categorical.size() + 1);
        int group = numeric.size();
        for (Categories categories : categorical.values()) {
            starts[group + 1] = starts[group] + categories.names().size();
            group++;
        }
        return starts;
    }

    Matrix matrix() {
        List<Column> columns = new ArrayList<>();
        numeric.forEach(name -> columns.add(table.column(name).named(String.valueOf(columns.size()))));
        for (Categories categories : categorical.values()) {
            for (int code = 0; code < categories.names().size(); code++) {
                int wanted = code;
                double[] flags = Arrays.stream(categories.codes())
                        .mapToDouble(found -> found < 0 ? Double.NaN : found == wanted ? 1 : 0)
                        .toArray();
                columns.add(NumberColumn.of(String.valueOf(columns.size()), flags));
            }
        }
        return Table.of(columns).toMatrix();
    }

    /** Returns the table with its gaps taken from a filled matrix. */
    Table merge(Matrix filled) {
        List<Column> columns = new ArrayList<>(table.columns());
        int[] groups = groups();
        int group = 0;
        for (String name : numeric) {
            NumberColumn estimates = new NumberColumn(name, filled, group++, false);
            if (gapsIn(table.column(name)) > 0) {
                columns.set(table.indexOf(name), table.numbers(name).filledFrom(estimates));
            }
        }
        for (Map.Entry<String, Categories> entry : categorical.entrySet()) {
            Column column = table.column(entry.getKey());
            int[] donors = donors(entry.getValue(), filled, groups[group++]);
            columns.set(
                    table.indexOf(column.name()),
                    column instanceof NumberColumn numbers
                            ? numbers.filledFrom(numbers.select(donors))
                            : column.select(donors));
        }
        return table.hasNames() ? Table.of(columns) : Table.of(columns).withoutNames();
    }

    /** Returns, for each row, a row that has its category or its likeliest one, or -1. */
    private static int[] donors(Categories categories, Matrix filled, int first) {
        int[] codes = categories.codes();
        int[] examples = new int[categories.names().size()];
        IntStream.range(0, codes.length).filter(row -> codes[row] >= 0).forEach(row -> examples[codes[row]] = row);
        int[] donors = Sampling.all(codes.length);
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] < 0) {
                double[] chances = Arrays.copyOfRange(filled.row(row), first, first + examples.length);
                donors[row] = Double.isNaN(chances[0]) ? -1 : examples[Doubles.argMax(chances)];
            }
        }
        return donors;
    }

    List<String> names() {
        return Stream.concat(numeric.stream(), categorical.keySet().stream()).toList();
    }

    List<String> notes() {
        Set<String> used = new HashSet<>(names());
        List<String> skipped = table.columns().stream()
                .filter(column -> !used.contains(column.name()) && gapsIn(column) > 0)
                .map(Column::name)
                .toList();
        return skipped.isEmpty()
                ? List.of()
                : List.of("Left the gaps in " + Words.list(skipped)
                        + ". Text is filled only if it is named as categorical.");
    }

    /** Returns how many gaps a filled table has lost. */
    long countFilled(Table filled) {
        return gapsIn(table) - gapsIn(filled);
    }

    private static long gapsIn(Table table) {
        return table.columns().stream().mapToLong(TableCells::gapsIn).sum();
    }

    private static long gapsIn(Column column) {
        return IntStream.range(0, column.rows()).filter(column::isMissing).count();
    }
}
