package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.report.page.Chart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Which categories go together, and which measures differ from one value of a category to another. Only links that are
 * both strong and beyond chance are kept. An empty cell counts as a value, since gaps often come in patterns.
 */
final class Links {
    private static final int MOST_ROWS = 5_000;
    private static final int MOST_COLUMNS = 40;
    private static final int MOST_LEVELS_SHOWN = 12;
    private static final int FEWEST_ROWS = 5;
    private static final double LEAST_STRENGTH = 0.25;
    private static final double LEAST_SHARE_OF_RANKS = 0.1;
    private static final double THE_SAME = 0.97;

    /**
     * A link from a category to another column.
     *
     * @param strength from 0 to 1: Cramér's V to a category, and the correlation ratio of the ranks to a measure
     * @param examples what it comes to, the most telling first
     */
    record Link(Column category, Column other, double strength, String claim, List<String> examples) {
        String sentence() {
            return claim + ": " + examples.get(0) + ".";
        }
    }

    private final int[] rows;
    // The more pairs of a category and a measure are tested, the more each must show.
    private final int pairs;
    private final Map<String, Categories> coded = new HashMap<>();
    /** Links between two categories, the strongest first. */
    final List<Link> amongCategories = new ArrayList<>();
    /** Links from a category to a measure, the strongest first. */
    final List<Link> toMeasures = new ArrayList<>();

    Links(Survey survey, int tableRows) {
        rows = Sampling.uniformly(tableRows, MOST_ROWS, new SplittableRandom(0));
        List<Column> categories =
                survey.categories().stream().limit(MOST_COLUMNS).toList();
        pairs = categories.size() * Math.min(3 * MOST_COLUMNS, survey.measures().size());
        for (Column category : categories) {
            List<String> cells = Arrays.stream(rows)
                    .mapToObj(row -> Statistics.has(category, row))
                    .toList();
            coded.put(category.name(), Categories.of(new TextColumn(category.name(), cells)));
        }
        for (int i = 0; i < categories.size(); i++) {
            for (Column later : categories.subList(i + 1, categories.size())) {
                between(categories.get(i), later).ifPresent(amongCategories::add);
            }
        }
        survey.measures().stream()
                .limit(survey.isPictures() || categories.isEmpty() ? 0 : 3 * MOST_COLUMNS)
                .forEach(measure -> {
                    double[] ranks = Statistics.ranks(measure, rows);
                    categories.forEach(
                            category -> between(category, measure, ranks).ifPresent(toMeasures::add));
                });
        Stream.of(amongCategories, toMeasures)
                .forEach(links -> links.sort(Comparator.comparingDouble(link -> -link.strength)));
    }

    private Categories levels(Column category) {
        return Objects.requireNonNull(coded.get(category.name()));
    }

    private double[][] crossCounts(Categories first, Categories second) {
        double[][] counts = new double[first.names().size()][second.names().size()];
        for (int i = 0; i < rows.length; i++) {
            counts[first.codes()[i]][second.codes()[i]]++;
        }
        return counts;
    }

    private Optional<Link> between(Column one, Column other) {
        Categories first = levels(one);
        Categories second = levels(other);
        if (!Statistics.goTogether(first, second)) {
            return Optional.empty();
        }
        double[][] both = crossCounts(first, second);
        double[] down = Statistics.counts(first);
        double[] across = Statistics.counts(second);
        double chiSquared = 0;
        // Each cell's number of standard errors over what chance would put in it, negated so that the largest sorts
        // first.
        double[] shortfalls = new double[down.length * across.length];
        for (int cell = 0; cell < shortfalls.length; cell++) {
            int i = cell / across.length;
            int j = cell % across.length;
            double expected = down[i] * across[j] / rows.length;
            double variance = expected * (1 - down[i] / rows.length) * (1 - across[j] / rows.length);
            chiSquared += Doubles.square(both[i][j] - expected) / expected;
            boolean trivial = Math.max(down[i], across[j]) > ColumnKinds.NEARLY_ALWAYS * rows.length;
            shortfalls[cell] = trivial || both[i][j] < Math.max(FEWEST_ROWS, 0.005 * rows.length)
                    ? 0
                    : (expected - both[i][j]) / Math.sqrt(variance);
        }
        double beyondChance = Math.max(0, chiSquared - (down.length - 1.0) * (across.length - 1));
        double strength = Math.sqrt(beyondChance / rows.length / (Math.min(down.length, across.length) - 1));
        List<String> examples = Arrays.stream(Doubles.order(shortfalls))
                .limit(4)
                .filter(cell -> shortfalls[cell] < -3)
                .mapToObj(cell -> {
                    int i = cell / across.length;
                    int j = cell % across.length;
                    return down[i] <= across[j]
                            ? example(
                                    first.names().get(i),
                                    down[i],
                                    second.names().get(j),
                                    across[j],
                                    both[i][j])
                            : example(
                                    second.names().get(j),
                                    across[j],
                                    first.names().get(i),
                                    down[i],
                                    both[i][j]);
                })
                .toList();
        boolean same = strength > THE_SAME && down.length == across.length;
        String claim = one.name() + " and " + other.name() + (same ? " say the same thing" : " go together");
        return strength >= LEAST_STRENGTH && !examples.isEmpty()
                ? Optional.of(new Link(one, other, strength, claim, examples))
                : Optional.empty();
    }

    private String example(String given, double givenRows, String then, double thenRows, double both) {
        return "of the rows with " + given + ", "
                + Statistics.shareAgainstRest(both / givenRows, then, (thenRows - both) / (rows.length - givenRows));
    }

    /** Judges by the Kruskal-Wallis test, and names the values of the category at the two ends. */
    private Optional<Link> between(Column category, NumberColumn measure, double[] ranks) {
        Categories levels = levels(category);
        double[] sums = new double[levels.names().size()];
        double[] counts = new double[sums.length];
        double squares = 0;
        for (int i = 0; i < ranks.length; i++) {
            if (!Double.isNaN(ranks[i])) {
                sums[levels.codes()[i]] += ranks[i];
                counts[levels.codes()[i]]++;
                squares += ranks[i] * ranks[i];
            }
        }
        double observed = Doubles.sum(counts);
        double[] means = new double[sums.length];
        Arrays.setAll(means, level -> counts[level] == 0 ? 0 : sums[level] / counts[level]);
        double share = Doubles.dot(sums, means) / squares;
        int[] order = Arrays.stream(Doubles.order(means))
                .filter(level -> counts[level] >= Math.max(FEWEST_ROWS, 0.02 * observed))
                .toArray();
        double explained = share - (sums.length - 1) / observed;
        if (!(explained > LEAST_SHARE_OF_RANKS)
                || !Statistics.isBeyondChance(share * observed - 2 * Math.log(pairs), sums.length)
                || order.length < 2) {
            return Optional.empty();
        }
        int top = order[order.length - 1];
        double high = median(measure, levels, top);
        double low = median(measure, levels, order[0]);
        String example = "typically " + Statistics.show(high, low) + " in rows with "
                + levels.names().get(top) + ", and " + Statistics.show(low, high) + " in those with "
                + levels.names().get(order[0]);
        return high == low
                ? Optional.empty()
                : Optional.of(new Link(
                        category,
                        measure,
                        Math.sqrt(explained),
                        measure.name() + " differs by " + category.name(),
                        List.of(example)));
    }

    private double median(NumberColumn measure, Categories levels, int level) {
        int[] members = Arrays.stream(Statistics.rowsOf(levels.codes(), level))
                .map(i -> rows[i])
                .toArray();
        return Statistics.median(Statistics.sortedValues(measure, members));
    }

    /** Returns the table of how the commonest values of two linked categories meet. */
    Chart chart(Link link) {
        Categories first = levels(link.category);
        Categories second = levels(link.other);
        double[][] both = crossCounts(first, second);
        int[] down = Statistics.commonest(first, MOST_LEVELS_SHOWN);
        int[] across = Statistics.commonest(second, MOST_LEVELS_SHOWN);
        double[][] cells = Arrays.stream(down)
                .mapToObj(i -> Arrays.stream(across)
                        .mapToDouble(j -> Math.rint(100 * both[i][j] / Doubles.sum(both[i])))
                        .toArray())
                .toArray(double[][]::new);
        return Chart.heatmap(
                        "For each " + link.category.name() + ", the per cent of its rows with each "
                                + link.other.name(),
                        cells)
                .named(values(link.category, down), values(link.other, across));
    }

    private List<String> values(Column category, int[] levels) {
        return Arrays.stream(levels)
                .map(level -> rows[Statistics.rowsOf(levels(category).codes(), level)[0]])
                .mapToObj(row -> category.isMissing(row) ? "(empty)" : Statistics.show(category, row))
                .toList();
    }
}
