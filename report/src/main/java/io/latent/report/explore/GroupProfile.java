package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.Doubles;
import io.latent.data.NumberColumn;
import io.latent.data.Words;
import io.latent.decompose.PcaModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What sets one group apart, in the data's own units.
 *
 * @param size its rows in the whole table
 * @param traits its measures, the most distinctive first
 * @param levels the values of categories that are much commoner in it than elsewhere, the most telling first
 * @param typical the rows nearest to its middle
 * @param sampled its rows among those that the traits were measured on
 */
record GroupProfile(int group, int size, List<Trait> traits, List<Level> levels, int[] typical, int[] sampled) {
    private static final double[] QUANTILES = {0.05, 0.25, 0.5, 0.75, 0.95};
    private static final int MOST_TRAITS = 6;
    private static final int MOST_MEASURES = 1_000;
    private static final int TYPICAL_ROWS = 7;

    /**
     * One measure, in the group and outside it.
     *
     * @param edge the chance that a row of the group is above another row, less the chance that it is below
     */
    record Trait(String name, double edge, double[] inside, double[] outside) {
        String phrase(boolean first) {
            String how = (Math.abs(edge) > 0.85 ? "very " : "") + (edge > 0 ? "high " : "low ");
            if (inside[2] == outside[2]) {
                return how + name;
            }
            return how + name + (first ? " (typically " : " (") + Statistics.show(inside[2], outside[2]) + " against "
                    + Statistics.show(outside[2], inside[2]) + (first ? " for the rest)" : ")");
        }

        boolean spansMagnitudes() {
            double[] all = DoubleStream.concat(Arrays.stream(inside), Arrays.stream(outside))
                    .sorted()
                    .toArray();
            return all[0] >= 0
                    && all[all.length - 1] > 12 * Math.min(inside[2], outside[2])
                    && Math.min(inside[2], outside[2]) > 0;
        }
    }

    /** A value or two of a category, with their share of the group and of the other rows. */
    record Level(String column, String value, double inside, double outside) {
        String phrase() {
            String elsewhere = outside == 0 ? "none" : outside < 0.01 ? "under 1%" : Words.percent(outside);
            return Words.percent(Math.min(1, inside)) + " have " + column + (value.matches("-?\\d.*") ? " = " : " ")
                    + value + " (" + elsewhere + " of the rest do)";
        }
    }

    /** Profiles each group, the largest first. The labels are those of the space's points. */
    static List<GroupProfile> of(Survey survey, Space space, int[] labels) {
        int groups = Arrays.stream(labels).max().orElseThrow() + 1;
        int[] tableRows =
                Arrays.stream(space.ordinary()).map(space.prepared()::tableRow).toArray();
        int[] sampled = Arrays.stream(space.ordinary()).map(row -> labels[row]).toArray();
        List<NumberColumn> measures = busiest(survey.measures(), space);
        double[][] edges = measures.stream()
                .map(column -> edges(Statistics.ranks(column, tableRows), sampled, groups))
                .toArray(double[][]::new);
        List<GroupProfile> profiles = new ArrayList<>();
        for (int number = 0; number < groups; number++) {
            int group = number;
            int[] inside = IntStream.range(0, sampled.length)
                    .filter(i -> sampled[i] == group)
                    .map(i -> tableRows[i])
                    .toArray();
            int[] outside = IntStream.range(0, sampled.length)
                    .filter(i -> sampled[i] != group)
                    .map(i -> tableRows[i])
                    .toArray();
            List<Trait> traits = IntStream.range(0, measures.size())
                    .filter(column -> Double.isFinite(edges[column][group]))
                    .boxed()
                    .sorted(Comparator.comparingDouble(column -> -Math.abs(edges[column][group])))
                    .limit(MOST_TRAITS)
                    .map(column -> new Trait(
                            measures.get(column).name(),
                            edges[column][group],
                            quantiles(measures.get(column), inside),
                            quantiles(measures.get(column), outside)))
                    .toList();
            int size =
                    (int) Arrays.stream(labels).filter(label -> label == group).count();
            if (inside.length > 0) {
                profiles.add(new GroupProfile(
                        group,
                        size,
                        traits,
                        levels(survey.categories(), inside, outside),
                        typical(space, labels, group),
                        inside));
            }
        }
        profiles.sort(Comparator.comparingInt(profile -> -profile.size));
        return profiles;
    }

    /** Returns the measures, or of very many those that the leading components lean on most. */
    static List<NumberColumn> busiest(List<NumberColumn> measures, Space space) {
        PcaModel reduction = space.reduction();
        if (measures.size() <= MOST_MEASURES || reduction == null) {
            return measures;
        }
        double[] idleness = new double[measures.size()];
        for (double[] loadings : reduction.loadings()) {
            Arrays.setAll(idleness, column -> idleness[column] - Doubles.square(loadings[column]));
        }
        return Arrays.stream(Doubles.order(idleness))
                .limit(MOST_MEASURES / 4)
                .mapToObj(measures::get)
                .toList();
    }

    /** Returns each group's edge, from the Mann-Whitney rank sum. It is NaN where one side has no value. */
    private static double[] edges(double[] ranks, int[] labels, int groups) {
        double[] sums = new double[groups];
        double[] counts = new double[groups];
        int observed = 0;
        for (int i = 0; i < ranks.length; i++) {
            observed += Double.isNaN(ranks[i]) ? 0 : 1;
            if (!Double.isNaN(ranks[i]) && labels[i] >= 0) {
                sums[labels[i]] += ranks[i];
                counts[labels[i]]++;
            }
        }
        for (int group = 0; group < groups; group++) {
            sums[group] = 2 * sums[group] / counts[group] * observed / (observed - counts[group]);
        }
        return sums;
    }

    private static double[] quantiles(NumberColumn column, int[] rows) {
        double[] sorted = Statistics.sortedValues(column, rows);
        return Arrays.stream(QUANTILES)
                .map(share -> Doubles.quantile(sorted, share))
                .toArray();
    }

    private static List<Level> levels(List<Column> categories, int[] inside, int[] outside) {
        List<Level> levels = new ArrayList<>();
        for (Column column : inside.length == 0 || outside.length == 0 ? List.<Column>of() : categories) {
            Map<String, Double> elsewhere = shares(column, outside);
            shares(column, inside).entrySet().stream()
                    .map(share -> new Level(
                            column.name(),
                            share.getKey(),
                            share.getValue(),
                            elsewhere.getOrDefault(share.getKey(), 0.0)))
                    .filter(level -> !level.value.isEmpty()
                            && level.inside - level.outside > Math.max(0.15, 1.5 / Math.sqrt(inside.length)))
                    .sorted(Comparator.comparingDouble(level -> level.outside - level.inside))
                    .limit(2)
                    .reduce((a, b) ->
                            new Level(a.column, a.value + " or " + b.value, a.inside + b.inside, a.outside + b.outside))
                    .ifPresent(levels::add);
        }
        levels.sort(Comparator.comparingDouble(level -> level.outside - level.inside));
        return levels;
    }

    private static Map<String, Double> shares(Column column, int[] rows) {
        Map<String, Double> shares = new TreeMap<>();
        Arrays.stream(rows).forEach(row -> shares.merge(Statistics.show(column, row), 1.0, Double::sum));
        shares.replaceAll((value, count) -> count / rows.length);
        return shares;
    }

    private static int[] typical(Space space, int[] labels, int group) {
        int[] members = Arrays.stream(space.ordinary())
                .filter(row -> labels[row] == group)
                .toArray();
        double[] mean = new double[space.points().columns()];
        Arrays.stream(members)
                .forEach(row ->
                        Doubles.addScaled(1.0 / members.length, space.points().row(row), mean));
        double[] distances = Arrays.stream(members)
                .mapToDouble(row -> Doubles.squaredDistance(space.points().row(row), mean))
                .toArray();
        return Arrays.stream(Doubles.order(distances))
                .limit(TYPICAL_ROWS)
                .map(i -> space.prepared().tableRow(members[i]))
                .toArray();
    }

    /** Returns its chief traits as a sentence, with medians against those of the other rows. */
    String sentence(boolean withMeasures) {
        List<String> phrases = traits.stream()
                .filter(trait -> withMeasures && Math.abs(trait.edge) > 0.3)
                .limit(2)
                .map(trait -> trait.phrase(trait.equals(traits.get(0))))
                .toList();
        List<String> parts = new ArrayList<>(phrases.isEmpty() ? List.of() : List.of(Words.list(phrases)));
        levels.stream().limit(1).map(Level::phrase).forEach(parts::add);
        return parts.isEmpty() && withMeasures
                ? "near the middle in every column."
                : String.join("; ", parts) + (parts.isEmpty() ? "" : ".");
    }
}
