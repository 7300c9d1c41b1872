package io.latent.report.explore;

import io.latent.data.Categories;
import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.decompose.Pca;
import io.latent.decompose.PcaModel;
import io.latent.evaluate.Agreement;
import io.latent.model.internal.Lazy;
import io.latent.report.page.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the first screen says, in plain words. */
final class Findings {
    private static final int GROUPS_NAMED = 6;
    private static final double CLOSE_MATCH = 0.75;
    private static final double LOOSE_MATCH = 0.35;
    // The least anomaly score that is worth a place on the first screen.
    private static final double FAR_OUT = 2.5;

    final List<GroupProfile> profiles;
    final ColumnCorrelations correlations;
    final Links links;
    private final Table table;
    private final Survey survey;
    private final Space space;
    private final Grouping grouping;
    private final int[] clusters;
    private final Neighborhoods neighborhoods;
    private final Supplier<List<Block.Point>> points = Lazy.of(this::gather);

    Findings(Table table, Survey survey, Space space, Grouping grouping, int[] clusters, Neighborhoods neighborhoods) {
        this.table = table;
        this.survey = survey;
        this.space = space;
        this.grouping = grouping;
        this.clusters = clusters;
        this.neighborhoods = neighborhoods;
        profiles = grouping.kind() == Grouping.Kind.NONE ? List.of() : GroupProfile.of(survey, space, clusters);
        correlations = ColumnCorrelations.of(survey, space);
        links = new Links(survey, space.prepared().tableRows());
    }

    String headline() {
        String rows = "The " + Words.count(space.prepared().tableRows(), survey.isPictures() ? "picture" : "row");
        int k = grouping.groups();
        return switch (grouping.kind()) {
            case GROUPS ->
                rows + " fall into " + k + (grouping.isClear() ? " clear groups" : " groups, which touch at the edges");
            case SEGMENTS -> rows + ", cut into " + k + " segments as asked";
            case NONE ->
                rows
                        + (grouping.hasTooFewRows()
                                ? " are too few to show groups"
                                : " have no distinct groups" + instead());
        };
    }

    /** Returns the end of a headline that says what rows with no groups have instead. */
    private String instead() {
        List<ColumnCorrelations.Pair> pairs = correlations.strongest(space.ordinary().length);
        if (survey.isPictures() || survey.isWideAndSparse()) {
            return "";
        }
        if (correlations.allMoveTogether()) {
            return ", but lie along one scale from low to high";
        }
        Optional<String> claim = pairs.isEmpty()
                ? Stream.concat(links.toMeasures.stream(), links.amongCategories.stream())
                        .findFirst()
                        .map(Links.Link::claim)
                : Optional.of(pairs.get(0).claim());
        return claim.map(link -> ", but " + link)
                .orElse(
                        survey.byCategories() && survey.categories().size() > 1
                                ? ", and their categories mix almost freely"
                                : "");
    }

    List<Block.Point> points() {
        return points.get();
    }

    private List<Block.Point> gather() {
        List<Block.Point> points = new ArrayList<>();
        if (grouping.kind() == Grouping.Kind.NONE) {
            String why = grouping.hasTooFewRows()
                    ? "Among so few rows, a gap can be chance."
                    : survey.byCategories()
                            ? "The categories do not sort the rows into a few types."
                            : "The rows shade into one another.";
            points.add(plain(
                    "No method found a gap that holds.",
                    why + " To slice them all the same, ask for a number of segments with -k."));
            mainTrend().ifPresent(points::add);
        } else if (grouping.kind() == Grouping.Kind.SEGMENTS) {
            points.add(plain(
                    "These are slices, not natural groups.",
                    "The rows do not thin out at all their borders, so rows on either side of one can be much alike."));
        }
        int named = profiles.size() > GROUPS_NAMED + 1 && !survey.isPictures() ? GROUPS_NAMED : profiles.size();
        for (GroupProfile profile : profiles.subList(0, named)) {
            String sentence = profile.sentence(survey);
            points.add(new Block.Point(
                    profile.group(),
                    grouping.noun() + " " + profile.group(),
                    "(" + size(profile) + ")" + (sentence.isEmpty() ? "" : ": " + sentence)));
        }
        if (profiles.size() > named && !survey.isPictures()) {
            points.add(plain("", "The " + (profiles.size() - GROUPS_NAMED) + " smaller ones are described below."));
        }
        match().ifPresent(points::add);
        together().ifPresent(points::add);
        if (profiles.isEmpty()) {
            points.addAll(linked());
        }
        unusual().ifPresent(points::add);
        if (profiles.size() <= GROUPS_NAMED / 2) {
            points.addAll(ColumnFacts.of(table, survey));
        }
        return points;
    }

    String size(GroupProfile profile) {
        return Words.count(profile.size(), "row") + ", " + Words.percent((double) profile.size() / clusters.length);
    }

    /** Returns the strongest links of the categories, with more examples where there is little else to tell. */
    private List<Block.Point> linked() {
        List<Block.Point> said = new ArrayList<>();
        links.toMeasures.stream()
                .limit(1)
                .forEach(link ->
                        said.add(plain(link.claim() + ":", link.examples().get(0) + ".")));
        boolean little = survey.measures().size() < 2;
        links.amongCategories.stream()
                .limit(little ? 3 : 1)
                .forEach(link ->
                        said.add(plain(link.claim() + ":", link.examples().get(0) + ".")));
        if (little && links.amongCategories.size() == 1) {
            links.amongCategories.get(0).examples().stream()
                    .skip(1)
                    .forEach(example -> said.add(plain("", Statistics.sentence(example))));
        }
        if (survey.byCategories() && survey.categories().size() > 1 && links.amongCategories.isEmpty()) {
            said.add(plain("No two categories", "go strongly together."));
        }
        return said;
    }

    /** Returns the measures that the first principal component leans on. */
    private Optional<Block.Point> mainTrend() {
        if (survey.measures().size() < 3
                || survey.byCategories()
                || survey.isPictures()
                || correlations.allMoveTogether()) {
            return Optional.empty();
        }
        PcaModel axes = space.reduction() != null
                ? space.reduction()
                : Pca.of(1).fit(space.points().select(space.ordinary()));
        double[] axis = axes.components()[0];
        // Chance alone lifts the first component this far over an equal share (Marchenko and Pastur).
        double chance = Doubles.square(1 + Math.sqrt((double) axis.length / space.ordinary().length)) / axis.length;
        if (axes.varianceShares()[0] < Math.max(0.1, 1.25 * chance)) {
            return Optional.empty();
        }
        int[] leading = Arrays.stream(Doubles.order(
                        Arrays.stream(axis).map(weight -> -Math.abs(weight)).toArray()))
                .limit(4)
                .filter(column -> Math.abs(axis[column]) > Doubles.largestMagnitude(axis) / 2)
                .toArray();
        List<String> phrases = Arrays.stream(leading)
                .mapToObj(column -> (axis[column] > 0 ? "high " : "low ")
                        + survey.measures().get(column).name())
                .toList();
        return Optional.of(plain(
                "The main trend",
                "runs from rows with " + Words.list(phrases) + " to the opposite. It holds "
                        + Words.percent(axes.varianceShares()[0]) + " of the variation."));
    }

    /** Returns the category that the groups follow best, if they follow any and were not made from it. */
    private Optional<Block.Point> match() {
        Column best = null;
        double closest = LOOSE_MATCH;
        for (Column category : profiles.isEmpty() || survey.byCategories() ? List.<Column>of() : survey.categories()) {
            int[] known = Arrays.stream(space.ordinary())
                    .filter(row -> !category.isMissing(space.prepared().tableRow(row)))
                    .toArray();
            int[] codes = Categories.of(category.select(
                            Arrays.stream(known).map(space.prepared()::tableRow).toArray()))
                    .codes();
            double agreement = known.length < clusters.length / 2 && known.length < 100
                    ? 0
                    : Agreement.of(
                                    codes,
                                    Arrays.stream(known)
                                            .map(row -> clusters[row])
                                            .toArray())
                            .adjustedRandIndex();
            if (agreement > closest) {
                closest = agreement;
                best = category;
            }
        }
        return best == null
                ? Optional.empty()
                : Optional.of(plain(
                        "They " + (closest > CLOSE_MATCH ? "closely" : "partly") + " follow " + best.name() + ",",
                        "which was not used to find them (agreement " + Words.number(closest, 2) + " out of 1)."));
    }

    private Optional<Block.Point> together() {
        if (correlations.names().size() < 2 || survey.isPictures()) {
            return Optional.empty();
        }
        if (correlations.allMoveTogether()) {
            return Optional.of(plain(
                    "All the numeric columns rise and fall together:",
                    "a row that is high in one is high in the others." + ends()));
        }
        List<ColumnCorrelations.Pair> pairs = correlations.strongest(space.ordinary().length);
        return Optional.of(
                pairs.isEmpty()
                        ? plain("No two columns", "move strongly together.")
                        : plain("The strongest link:", pairs.get(0).sentence()));
    }

    /** Names the rows at the two ends of the first principal component, which rises with every measure. */
    private String ends() {
        if (survey.nameColumn() == null || space.reduction() == null) {
            return "";
        }
        int[] order = Doubles.order(new NumberColumn("", space.points(), 0, false).toArray());
        return " They run from " + survey.nameOf(space.prepared().tableRow(order[0])) + " at the bottom to "
                + survey.nameOf(space.prepared().tableRow(order[order.length - 1])) + " at the top.";
    }

    private Optional<Block.Point> unusual() {
        int[] rows = neighborhoods.mostUnusual(1);
        if (rows.length == 0 || survey.isPictures()) {
            return Optional.empty();
        }
        if (neighborhoods.anomaly()[rows[0]] < FAR_OUT) {
            return Optional.of(plain("No row", "stands far out from those most like it."));
        }
        String name = survey.nameOf(space.prepared().tableRow(rows[0]));
        String lead = space.giants() > 1
                ? space.giants() + " rows lie far outside the rest. The most unusual is "
                : "The most unusual row is ";
        return Optional.of(
                plain(lead + name.replaceFirst("^Row ", "row ") + ":", neighborhoods.explain(rows[0]) + "."));
    }

    private static Block.Point plain(String lead, String rest) {
        return new Block.Point(-1, lead, rest);
    }
}
