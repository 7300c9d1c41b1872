package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.prepare.Preparation;
import io.latent.report.explore.ColumnKinds.Kind;
import io.latent.report.page.Pictures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each of a table's columns is good for.
 *
 * @param measures the numbers, in which groups are sought
 * @param categories text and coded numbers, which describe the groups
 * @param byCategories whether groups are sought in the categories instead, for want of measures
 * @param identifiers names, dates and free text, which are only carried along
 * @param nameColumn what rows are called by, if anything
 * @param sameUnits whether the measures share one scale, as pixels do, and so are best left unscaled
 * @param notes what was set aside, and why
 */
record Survey(
        List<NumberColumn> measures,
        List<Column> categories,
        boolean byCategories,
        List<Column> identifiers,
        @Nullable Column nameColumn,
        boolean sameUnits,
        boolean isPictures,
        List<String> notes) {

    private static final int SAMPLE_ROWS = 5_000;
    /** A sparse table with more columns than this is taken as counts of like things, such as words. */
    private static final int WIDEST_SURVEYED_SPARSE = 200;

    /** Surveys the columns. Those in {@code only} are the measures, if there are any; those ignored are nothing. */
    static Survey of(Table table, List<String> only, List<String> ignored, SplittableRandom random) {
        Stream.concat(only.stream(), ignored.stream()).forEach(table::column);
        List<Column> columns = table.columns().stream()
                .filter(column -> !ignored.contains(column.name()))
                .toList();
        if (only.isEmpty() && areWideAndSparse(columns)) {
            return new Survey(numbers(table, columns), List.of(), false, List.of(), null, true, false, List.of());
        }
        ColumnKinds judge = new ColumnKinds(table, columns, Sampling.uniformly(table.rows(), SAMPLE_ROWS, random));
        Map<Kind, List<Column>> kinds = new EnumMap<>(Kind.class);
        for (Column column : columns) {
            Kind kind = only.contains(column.name()) ? Kind.MEASURE : judge.of(column);
            kinds.computeIfAbsent(kind, none -> new ArrayList<>()).add(column);
        }
        List<Column> measures = new ArrayList<>(gather(kinds, Kind.MEASURE));
        measures.removeIf(column -> !only.isEmpty() && !only.contains(column.name()));
        if (only.isEmpty()) {
            measures.addAll(takeCodesThatMeasure(kinds));
        }
        measures.sort(Comparator.comparingInt(column -> table.indexOf(column.name())));
        List<String> notes = new ArrayList<>();
        kinds.forEach((kind, alike) -> {
            if (!kind.note.isEmpty()) {
                notes.add(kind.note + ": " + Words.list(names(alike)) + ".");
            }
        });
        return new Survey(
                numbers(table, measures),
                gather(kinds, Kind.CATEGORY, Kind.CODE, Kind.FLAG),
                measures.isEmpty(),
                gather(kinds, Kind.IDENTIFIER),
                nameColumn(gather(kinds, Kind.IDENTIFIER)),
                judge.sameUnits(),
                judge.sameUnits() && Pictures.areIn(measures),
                notes);
    }

    /** Where codes are nearly all that there is, as in a questionnaire, they are the measures. */
    private static List<Column> takeCodesThatMeasure(Map<Kind, List<Column>> kinds) {
        int measures = gather(kinds, Kind.MEASURE).size();
        int texts = gather(kinds, Kind.CATEGORY).size();
        List<Column> codes = gather(kinds, Kind.CODE);
        if (codes.size() <= Math.max(texts, (measures < 2 ? 2 : 4) * measures)) {
            return List.of();
        }
        kinds.remove(Kind.CODE);
        return codes;
    }

    private static List<Column> gather(Map<Kind, List<Column>> kinds, Kind... wanted) {
        return Stream.of(wanted)
                .flatMap(kind -> kinds.getOrDefault(kind, List.of()).stream())
                .toList();
    }

    private static List<NumberColumn> numbers(Table table, List<Column> columns) {
        return columns.stream().map(column -> table.numbers(column.name())).toList();
    }

    private static boolean areWideAndSparse(List<? extends Column> columns) {
        return columns.size() > WIDEST_SURVEYED_SPARSE
                && columns.stream()
                        .allMatch(column ->
                                column instanceof NumberColumn numbers && numbers.matrix() instanceof SparseMatrix);
    }

    /** Prefers a column that is called a name or a title to a code. */
    private static @Nullable Column nameColumn(List<Column> identifiers) {
        return identifiers.stream()
                .filter(column -> 2 * sampled(column).names().size() > Math.min(SAMPLE_ROWS, column.rows()))
                .min(Comparator.comparing(column -> !column.name().matches("(?i).*(name|title)")))
                .orElse(null);
    }

    private static Categories sampled(Column column) {
        return Categories.of(column.select(Sampling.evenly(column.rows(), SAMPLE_ROWS)));
    }

    static List<String> names(List<? extends Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    boolean isWideAndSparse() {
        return areWideAndSparse(measures);
    }

    /** Returns the survey that seeks groups in the categories, if there are few measures and some categories go together. */
    Optional<Survey> turnedToCategories() {
        return !byCategories
                        && measures.size() <= 2
                        && linked(variedCategories()).size() > 2
                ? Optional.of(new Survey(measures, categories, true, identifiers, nameColumn, sameUnits, false, notes))
                : Optional.empty();
    }

    /** Returns the categories in which groups are sought. One that goes with no other would only blur them. */
    List<Column> formingCategories() {
        List<Column> varied = variedCategories();
        return Stream.of(linked(varied), varied)
                .filter(some -> !some.isEmpty())
                .findFirst()
                .orElse(categories);
    }

    /** Returns the categories of few values, none of them nearly universal. */
    private List<Column> variedCategories() {
        return categories.stream()
                .filter(column -> {
                    double[] counts = Statistics.counts(sampled(column));
                    return counts.length <= ColumnKinds.MOST_LEVELS
                            && Doubles.largestMagnitude(counts) <= ColumnKinds.NEARLY_ALWAYS * Doubles.sum(counts);
                })
                .toList();
    }

    private static List<Column> linked(List<Column> columns) {
        List<Categories> coded = columns.stream().map(Survey::sampled).toList();
        return IntStream.range(0, coded.size())
                .filter(i -> IntStream.range(0, coded.size())
                        .anyMatch(j -> j != i && Statistics.goTogether(coded.get(i), coded.get(j))))
                .mapToObj(columns::get)
                .toList();
    }

    /** Returns a row's name, or its number from 1. */
    String nameOf(int row) {
        String number = "Row " + Words.number(row + 1, 1);
        if (nameColumn == null || nameColumn.isMissing(row)) {
            return number;
        }
        return nameColumn instanceof TextColumn
                        && nameColumn.text(row).codePoints().anyMatch(Character::isLetter)
                ? Statistics.show(nameColumn, row)
                : number + " (" + nameColumn.name() + " " + nameColumn.text(row) + ")";
    }

    /** Returns the preparation of the columns in which groups are sought. */
    Preparation preparation() {
        if (measures.isEmpty() && categories.isEmpty()) {
            throw new InvalidInputException(
                    "there is nothing to explore: no column holds numbers or categories that vary. "
                            + String.join(" ", notes));
        }
        Preparation preparation = Preparation.defaults();
        if (byCategories) {
            String[] names = names(formingCategories()).toArray(new String[0]);
            return preparation.columns(names).categorical(names);
        }
        return preparation
                .columns(names(measures).toArray(new String[0]))
                .scale(sameUnits ? Preparation.Scale.NONE : Preparation.Scale.AUTO);
    }
}
