package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Sampling;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.Words;
import io.latent.prepare.ColumnRole;
import io.latent.prepare.Preparation;
import io.latent.report.page.Chart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each of a table's columns is good for.
 *
 * @param measures the numbers in which groups are sought
 * @param categories text and coded numbers, which describe the groups and do not form them
 * @param nameColumn what rows are called by, if anything
 * @param sameUnits whether the measures share one scale, as pixels do, and so are best left unscaled
 * @param notes what was set aside, and why
 */
public record Survey(
        List<NumberColumn> measures,
        List<Column> categories,
        @Nullable Column nameColumn,
        boolean sameUnits,
        List<String> notes) {

    private static final int SAMPLE_ROWS = 5_000;
    private static final int MOST_CODES = 12;
    private static final int MOST_LEVELS = 60;
    /** A sparse table with more columns than this is taken as counts of like things, such as words. */
    static final int WIDEST_SURVEYED_SPARSE = 200;

    private static final double LEAST_FILLED = 0.4;

    private enum Role {
        MEASURE(""),
        CODE("Treated as categories, since they hold a few whole-number codes"),
        CATEGORY(""),
        IDENTIFIER("Set aside as identifiers, dates or free text"),
        CONSTANT("Set aside because they never vary"),
        EMPTY("Set aside because most of their cells are empty");

        final String note;

        Role(String note) {
            this.note = note;
        }
    }

    /** Surveys the columns. Those in {@code only} are the measures, if there are any; those ignored are nothing. */
    static Survey of(Table table, List<String> only, List<String> ignored, SplittableRandom random) {
        Stream.concat(only.stream(), ignored.stream()).forEach(table::column);
        List<Column> columns = table.columns().stream()
                .filter(column -> !ignored.contains(column.name()))
                .toList();
        if (only.isEmpty()
                && columns.size() > WIDEST_SURVEYED_SPARSE
                && columns.stream()
                        .allMatch(column ->
                                column instanceof NumberColumn numbers && numbers.matrix() instanceof SparseMatrix)) {
            return new Survey(
                    columns.stream().map(NumberColumn.class::cast).toList(), List.of(), null, true, List.of());
        }
        int[] sample = Sampling.uniformly(table.rows(), SAMPLE_ROWS, random);
        Map<String, Cells> cells = new HashMap<>();
        columns.stream()
                .filter(NumberColumn.class::isInstance)
                .forEach(column -> cells.put(column.name(), Cells.of((NumberColumn) column, sample)));
        boolean sameUnits = shareOneScale(cells.values());
        Map<Role, List<Column>> roles = new TreeMap<>();
        for (Column column : columns) {
            Role role = only.contains(column.name())
                    ? Role.MEASURE
                    : roleOf(column, table, cells.get(column.name()), sample, sameUnits);
            roles.computeIfAbsent(role, none -> new ArrayList<>()).add(column);
        }
        return of(roles, only, table, sameUnits);
    }

    private static Survey of(Map<Role, List<Column>> roles, List<String> only, Table table, boolean sameUnits) {
        List<Column> measures = new ArrayList<>(roles.getOrDefault(Role.MEASURE, List.of()));
        List<Column> codes = roles.getOrDefault(Role.CODE, List.of());
        // Where codes are nearly all that there is, as in a questionnaire, they are the measures.
        if (only.isEmpty()
                && (measures.size() < 2 ? codes.size() > 2 * measures.size() : codes.size() > 4 * measures.size())) {
            measures.addAll(codes);
            roles.remove(Role.CODE);
        }
        measures.removeIf(column -> !only.isEmpty() && !only.contains(column.name()));
        measures.sort(Comparator.comparingInt(column -> table.indexOf(column.name())));
        List<Column> categories = new ArrayList<>(roles.getOrDefault(Role.CATEGORY, List.of()));
        categories.addAll(roles.getOrDefault(Role.CODE, List.of()));
        List<String> notes = new ArrayList<>();
        roles.forEach((role, columns) -> {
            if (!role.note.isEmpty()) {
                notes.add(role.note + ": " + Words.list(names(columns)) + ".");
            }
        });
        Column nameColumn = roles.getOrDefault(Role.IDENTIFIER, List.of()).stream()
                .filter(Survey::tellsRowsApart)
                .findFirst()
                .orElse(null);
        return new Survey(
                measures.stream().map(column -> table.numbers(column.name())).toList(),
                categories,
                nameColumn,
                sameUnits,
                notes);
    }

    private static Role roleOf(Column column, Table table, @Nullable Cells cells, int[] sample, boolean sameUnits) {
        if (Arrays.stream(sample).filter(row -> !column.isMissing(row)).count()
                < (cells == null ? 1 : LEAST_FILLED * sample.length)) {
            return Role.EMPTY;
        }
        if (cells == null) {
            int levels = Categories.of(column.select(sample)).names().size();
            boolean few = levels <= Math.min(MOST_LEVELS, Math.max(2, sample.length / 4));
            return few ? (levels == 1 ? Role.CONSTANT : Role.CATEGORY) : Role.IDENTIFIER;
        }
        if (sameUnits && cells.commonestShare() > 0.7) {
            // The corner of a picture is blank in nearly every row, and is still a pixel.
            return Role.MEASURE;
        }
        if (cells.distinct() == 1 && isConstant((NumberColumn) column, cells.sorted[0])) {
            return Role.CONSTANT;
        }
        if (ColumnRole.of(column, table) == ColumnRole.IDENTIFIER || isSerial(column, cells)) {
            return cells.areCodes() ? Role.CODE : Role.IDENTIFIER;
        }
        return cells.areCodes()
                        && !(sameUnits
                                && (!table.hasNames()
                                        && Chart.isSquare(table.columns().size())))
                ? Role.CODE
                : Role.MEASURE;
    }

    private static boolean isConstant(NumberColumn column, double value) {
        return IntStream.range(0, column.rows()).allMatch(row -> column.isMissing(row) || column.get(row) == value);
    }

    /** Returns whether whole numbers mostly count up by one from row to row, as sample numbers do. */
    private static boolean isSerial(Column column, Cells cells) {
        NumberColumn numbers = (NumberColumn) column;
        int rows = Math.min(SAMPLE_ROWS, column.rows());
        return rows >= 20
                && cells.areWhole()
                && IntStream.range(1, rows)
                                .filter(row -> numbers.get(row) == numbers.get(row - 1) + 1)
                                .count()
                        > 0.8 * rows;
    }

    private static boolean tellsRowsApart(Column column) {
        int[] sample = Sampling.evenly(column.rows(), SAMPLE_ROWS);
        return Categories.of(column.select(sample)).names().size() > 0.5 * sample.length;
    }

    private static boolean shareOneScale(Collection<Cells> columns) {
        double[] tops = columns.stream()
                .filter(cells -> cells.sorted.length > 0)
                .mapToDouble(Cells::largest)
                .sorted()
                .toArray();
        if (tops.length < 12) {
            return false;
        }
        double top = tops[tops.length * 3 / 4];
        long alike = columns.stream()
                .filter(cells -> cells.sorted.length > 0
                        && Math.abs(cells.largest() - top) <= 0.01 * top
                        && Math.abs(cells.sorted[0]) <= 0.01 * top)
                .count();
        return alike > tops.length / 2 && tops[tops.length - 1] <= 1.01 * top;
    }

    /** The sampled numbers of one column, without the missing ones. */
    private record Cells(double[] sorted) {
        static Cells of(NumberColumn column, int[] sample) {
            return new Cells(Statistics.sortedValues(column, sample));
        }

        double largest() {
            return sorted[sorted.length - 1];
        }

        long distinct() {
            return IntStream.range(0, sorted.length)
                    .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                    .count();
        }

        boolean areWhole() {
            return Arrays.stream(sorted).allMatch(value -> value % 1 == 0);
        }

        boolean areCodes() {
            long distinct = distinct();
            return distinct <= MOST_CODES
                    && sorted.length >= 5 * distinct
                    && areWhole()
                    && largest() - sorted[0] < (double) (2 * distinct);
        }

        double commonestShare() {
            double median = sorted[sorted.length / 2];
            return (double) Arrays.stream(sorted)
                            .filter(value -> value == median)
                            .count()
                    / sorted.length;
        }
    }

    static List<String> names(List<? extends Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** Any category parts the rows cleanly. So with no measures, there are groups only if two categories go together. */
    boolean mayHaveGroups() {
        List<Categories> coded = measures.isEmpty()
                ? categories.stream()
                        .map(column -> Categories.of(column.select(Sampling.evenly(column.rows(), SAMPLE_ROWS))))
                        .toList()
                : List.of();
        return !measures.isEmpty()
                || IntStream.range(0, coded.size())
                        .anyMatch(i -> coded.subList(0, i).stream()
                                .anyMatch(other -> Statistics.goTogether(coded.get(i), other)));
    }

    /** Returns whether each row is a square picture. */
    public boolean isPictures() {
        return sameUnits && Chart.isSquare(measures.size()) && measures.get(0).matrix() instanceof DenseMatrix;
    }

    /** Returns a row's name, or its number from 1. */
    String nameOf(int row) {
        String number = "Row " + Words.number(row + 1, 1);
        if (nameColumn == null || nameColumn.isMissing(row)) {
            return number;
        }
        return nameColumn instanceof TextColumn
                ? nameColumn.text(row)
                : number + " (" + nameColumn.name() + " " + nameColumn.text(row) + ")";
    }

    /** Returns the preparation that uses the measures or, if there are none, the categories. */
    Preparation preparation() {
        if (measures.isEmpty() && categories.isEmpty()) {
            throw new InvalidInputException(
                    "there is nothing to explore: no column holds numbers or categories that vary. "
                            + String.join(" ", notes));
        }
        Preparation preparation = Preparation.defaults();
        if (measures.isEmpty()) {
            String[] names = names(categories).toArray(new String[0]);
            return preparation.columns(names).categorical(names);
        }
        return preparation
                .columns(names(measures).toArray(new String[0]))
                .scale(sameUnits ? Preparation.Scale.NONE : Preparation.Scale.AUTO);
    }
}
