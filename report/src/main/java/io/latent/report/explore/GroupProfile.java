package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.internal.Doubles;
import io.latent.decompose.PcaModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What sets one group apart, in the data's own units.
 *
 * @param size its rows in the whole table
 * @param traits its measures, the most distinctive first
 * @param levels the values of categories that are much commoner in it than elsewhere, the most telling first
 * @param own the columns that it has to itself, in a wide sparse table
 * @param typical the rows nearest to its middle
 * @param sampled its rows among those that the traits were measured on
 */
record GroupProfile(
        int group,
        int size,
        List<Trait> traits,
        List<Level> levels,
        Optional<OwnColumns> own,
        int[] typical,
        int[] sampled) {

    private static final int MOST_TRAITS = 6;
    private static final int MOST_MEASURES = 1_000;
    private static final int TYPICAL_ROWS = 7;

    /** A value or two of a category, with their share of the group and of the other rows. */
    record Level(String column, String value, double inside, double outside) {
        String phrase() {
            return Statistics.shareAgainstRest(
                    inside, value.isEmpty() ? "no " + column : Statistics.has(column, value), outside);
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
            int[] members = Arrays.stream(space.ordinary())
                    .filter(row -> labels[row] == group)
                    .toArray();
            int[] others = Arrays.stream(space.ordinary())
                    .filter(row -> labels[row] != group)
                    .toArray();
            int[] inside =
                    Arrays.stream(members).map(space.prepared()::tableRow).toArray();
            int[] outside =
                    Arrays.stream(others).map(space.prepared()::tableRow).toArray();
            List<Trait> traits = IntStream.range(0, measures.size())
                    .filter(column -> Double.isFinite(edges[column][group]))
                    .boxed()
                    .sorted(Comparator.comparingDouble(column -> -Math.abs(edges[column][group])))
                    .limit(MOST_TRAITS)
                    .map(column -> new Trait(
                            measures.get(column).name(),
                            edges[column][group],
                            Trait.Side.of(measures.get(column), inside),
                            Trait.Side.of(measures.get(column), outside)))
                    .toList();
            int size =
                    (int) Arrays.stream(labels).filter(label -> label == group).count();
            if (inside.length > 0) {
                profiles.add(new GroupProfile(
                        group,
                        size,
                        traits,
                        levels(survey.categories(), inside, outside),
                        OwnColumns.of(survey, space, members, others),
                        typical(survey, space, members),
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
                    .filter(level -> level.inside - level.outside > Math.max(0.15, 1.5 / Math.sqrt(inside.length)))
                    .sorted(Comparator.comparingDouble(level -> level.outside - level.inside))
                    .limit(2)
                    .reduce((a, b) -> a.value.isEmpty() || b.value.isEmpty()
                            ? a
                            : new Level(
                                    a.column, a.value + " or " + b.value, a.inside + b.inside, a.outside + b.outside))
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

    private static int[] typical(Survey survey, Space space, int[] members) {
        double[] mean = new double[space.points().columns()];
        Arrays.stream(members)
                .forEach(row ->
                        Doubles.addScaled(1.0 / members.length, space.points().row(row), mean));
        double[] distances = Arrays.stream(members)
                .mapToDouble(row -> Doubles.squaredDistance(space.points().row(row), mean))
                .toArray();
        return Arrays.stream(Doubles.order(distances))
                .limit(3 * TYPICAL_ROWS)
                .mapToObj(i -> space.prepared().tableRow(members[i]))
                // A gap is filled with what is typical, so such rows come near the middle without showing it.
                .sorted(Comparator.comparingLong(row -> survey.measures().stream()
                        .filter(column -> column.isMissing(row))
                        .count()))
                .limit(TYPICAL_ROWS)
                .mapToInt(row -> row)
                .toArray();
    }

    /** Returns its chief traits as a sentence, leading with the kind of column that formed it. */
    String sentence(Survey survey) {
        List<Trait> chief = traits.stream()
                .filter(trait -> !survey.isPictures() && Math.abs(trait.edge()) > 0.3)
                .limit(2)
                .toList();
        List<String> parts = new ArrayList<>();
        if (!chief.isEmpty()) {
            parts.add(chief.stream()
                    .map(trait -> trait.phrase(trait.equals(chief.get(0))))
                    .collect(Collectors.joining(chief.stream().anyMatch(Trait::isPresence) ? "; " : " and ")));
        }
        own.filter(columns -> chief.isEmpty()).ifPresent(columns -> parts.add(columns.phrase()));
        parts.addAll(
                survey.byCategories() ? 0 : parts.size(),
                levels.stream()
                        .limit(survey.byCategories() ? 2 : 1)
                        .map(Level::phrase)
                        .toList());
        if (parts.isEmpty()) {
            return survey.isPictures() ? "" : "no one column sets it apart.";
        }
        return String.join("; ", parts) + ".";
    }
}
