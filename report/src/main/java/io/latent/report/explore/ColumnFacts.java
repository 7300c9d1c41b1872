package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.prepare.ColumnRole;
import io.latent.report.page.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a reader should know of the columns themselves: the time that they span, their gaps, and those that hardly vary. */
final class ColumnFacts {
    private static final int SAMPLE_ROWS = 20_000;
    private static final double MANY_GAPS = 0.05;
    private static final int MOST_LOOKED_AT = 200;

    private ColumnFacts() {}

    static List<Block.Point> of(Table table, Survey survey) {
        int[] rows = Sampling.evenly(table.rows(), SAMPLE_ROWS);
        return survey.isPictures() || survey.isWideAndSparse()
                ? List.of()
                : Stream.of(span(table, survey), gaps(survey, rows), flags(survey, rows))
                        .flatMap(Optional::stream)
                        .toList();
    }

    /** Dates that start with the year sort as text. */
    private static Optional<Block.Point> span(Table table, Survey survey) {
        return survey.identifiers().stream()
                .filter(column -> column instanceof TextColumn && ColumnRole.of(column, table) == ColumnRole.DATE)
                .findFirst()
                .flatMap(column -> {
                    TreeSet<String> days = new TreeSet<>();
                    IntStream.range(0, column.rows())
                            .mapToObj(column::text)
                            .filter(text -> !text.isEmpty())
                            .forEach(text -> days.add(text.substring(0, Math.min(10, text.length()))));
                    return days.size() > 1 && days.stream().noneMatch(day -> day.indexOf('-') != 4)
                            ? Optional.of(new Block.Point(
                                    -1, column.name(), "runs from " + days.first() + " to " + days.last() + "."))
                            : Optional.empty();
                });
    }

    private static Optional<Block.Point> gaps(Survey survey, int[] rows) {
        List<Column> columns = Stream.concat(survey.categories().stream(), survey.measures().stream())
                .limit(MOST_LOOKED_AT)
                .toList();
        double[] shares = columns.stream()
                .mapToDouble(column ->
                        (double) Arrays.stream(rows).filter(column::isMissing).count() / rows.length)
                .toArray();
        long gappy = Arrays.stream(shares).filter(share -> share > MANY_GAPS).count();
        int worst = Doubles.argMax(shares);
        return gappy == 0
                ? Optional.empty()
                : Optional.of(new Block.Point(
                        -1,
                        "Empty cells:",
                        columns.get(worst).name() + " is empty in " + Words.percent(shares[worst]) + " of rows"
                                + (gappy > 1
                                        ? ", and " + Words.count(gappy - 1, "other column") + " in over 5%."
                                        : ".")));
    }

    private static Optional<Block.Point> flags(Survey survey, int[] rows) {
        List<String> phrases = new ArrayList<>();
        for (Column column : survey.categories()) {
            Categories levels = Categories.of(column.select(rows));
            double[] counts = Statistics.counts(levels);
            double share = Doubles.largestMagnitude(counts) / rows.length;
            if (share > ColumnKinds.NEARLY_ALWAYS && share < 1) {
                phrases.add(column.name() + " is "
                        + Statistics.shortened(levels.names().get(Doubles.argMax(counts))) + " in "
                        + Words.percent(share) + " of rows");
            }
        }
        return phrases.stream()
                .findFirst()
                .map(first -> new Block.Point(
                        -1,
                        phrases.size() == 1 ? "One column hardly varies:" : phrases.size() + " columns hardly vary:",
                        first + (phrases.size() == 1 ? "." : ", for one.")));
    }
}
