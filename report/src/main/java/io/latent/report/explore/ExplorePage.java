package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.Doubles;
import io.latent.data.NumberColumn;
import io.latent.data.Sampling;
import io.latent.data.Table;
import io.latent.data.Words;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.report.page.Page;
import io.latent.report.page.RowMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays an exploration out as a page: the findings and the map first, and then the detail behind each finding. */
final class ExplorePage {
    private static final int UNUSUAL_ROWS = 10;
    private static final int TYPICAL_SHOWN = 3;

    private final Exploration found;
    private final Findings findings;
    private final Survey survey;
    private final Space space;

    ExplorePage(Exploration found, Findings findings) {
        this.found = found;
        this.findings = findings;
        survey = found.survey;
        space = found.space;
    }

    Page build(String file) {
        String size = Words.count(found.table.rows(), "row") + " × "
                + Words.count(found.table.columns().size(), "column");
        String name = file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
        String noun = found.grouping.noun().toLowerCase(Locale.ROOT);
        return new Page(name + " · " + size, findings.headline())
                .lead(opening(), map())
                .section(
                        "What sets each " + noun + " apart",
                        findings.profiles.stream().map(this::card).toList())
                .stack("The most unusual rows", unusual())
                .section("Which columns move together", correlations())
                .section(
                        found.hasGroups() ? "How sure the grouping is" : "How groups were sought",
                        new Evidence(found).blocks())
                .stack("What was done to the data", List.of(Block.Points.of(steps())))
                .stack("How to do this again", new Recipe(found, name).blocks());
    }

    private Block opening() {
        Block points = new Block.Points(findings.points());
        if (!survey.isPictures() || findings.profiles.isEmpty()) {
            return points;
        }
        Chart averages = Chart.images(
                        "Each one's average picture, the largest first",
                        findings.profiles.stream()
                                .map(profile -> meanPicture(profile.sampled()))
                                .toList())
                .labelled(findings.profiles.stream()
                        .map(profile -> found.grouping.noun() + " " + profile.group())
                        .toList());
        return new Block.Card(-1, "What they look like", "", List.of(averages, points));
    }

    private Chart map() {
        Table labels = found.labels();
        RowMap map = new RowMap(found.layout.caption(), labels.numbers("map_x"), labels.numbers("map_y"))
                .names(survey::nameOf);
        if (space.giants() > 0) {
            map.framing(range(0), range(1));
        }
        if (found.k() > 1) {
            map.groups(found.grouping.noun(), labels.numbers("cluster"));
        }
        List<Column> columns = new ArrayList<>(survey.categories());
        columns.addAll(
                found.k() > 1 ? columns.size() : 0,
                List.of(labels.numbers("anomaly").named("anomaly score")));
        if (!survey.isPictures()) {
            columns.addAll(GroupProfile.busiest(survey.measures(), space));
        }
        Set<String> categories = Set.copyOf(Survey.names(survey.categories()));
        return map.columns(columns, column -> categories.contains(column.name()))
                .chart();
    }

    private double[] range(int axis) {
        double[] sorted = Statistics.sortedValues(
                new NumberColumn("", found.neighbourhoods.places(), axis, false), space.ordinary());
        return new double[] {sorted[0], sorted[sorted.length - 1]};
    }

    private Block card(GroupProfile profile) {
        List<Block> blocks = new ArrayList<>();
        if (survey.isPictures()) {
            List<double[]> pictures = new ArrayList<>(List.of(meanPicture(profile.sampled())));
            Arrays.stream(profile.typical()).limit(3).forEach(row -> pictures.add(picture(row)));
            Arrays.stream(Sampling.evenly(profile.sampled().length, 12))
                    .forEach(i -> pictures.add(picture(profile.sampled()[i])));
            blocks.add(Chart.images("Its average, three typical rows, and others at random", pictures)
                    .across(8));
        } else if (!profile.traits().isEmpty()) {
            Chart ranges =
                    Chart.ranges("Median, middle half and middle 90%, above the other rows' in grey", profile.group());
            profile.traits()
                    .forEach(trait ->
                            ranges.range(trait.name(), trait.inside(), trait.outside(), trait.spansMagnitudes()));
            blocks.add(ranges);
        }
        if (!profile.levels().isEmpty()) {
            blocks.add(Block.Points.of(profile.levels().stream()
                    .limit(3)
                    .map(level -> level.phrase() + ".")
                    .toList()));
        }
        if (!survey.isPictures()) {
            blocks.add(typical(profile));
        }
        return new Block.Card(
                profile.group(), found.grouping.noun() + " " + profile.group(), findings.size(profile), blocks);
    }

    private Block typical(GroupProfile profile) {
        List<Column> columns = Stream.concat(
                        profile.traits().stream().limit(3).map(GroupProfile.Trait::name),
                        profile.levels().stream()
                                .limit(profile.traits().isEmpty() ? 4 : 1)
                                .map(GroupProfile.Level::column))
                .map(found.table::column)
                .toList();
        List<List<String>> rows = Arrays.stream(profile.typical())
                .limit(TYPICAL_SHOWN)
                .mapToObj(row -> Stream.concat(
                                Stream.of(survey.nameOf(row)),
                                columns.stream().map(column -> Statistics.show(column, row)))
                        .toList())
                .toList();
        return new Block.Grid(
                "",
                Stream.concat(Stream.of("Typical rows"), Survey.names(columns).stream())
                        .toList(),
                rows);
    }

    private double[] picture(int row) {
        return survey.measures().stream()
                .mapToDouble(column -> column.isMissing(row) ? 0 : column.get(row))
                .toArray();
    }

    private double[] meanPicture(int[] rows) {
        double[] mean = new double[survey.measures().size()];
        Arrays.stream(rows).forEach(row -> Doubles.addScaled(1.0 / rows.length, picture(row), mean));
        return mean;
    }

    private List<Block> unusual() {
        int[] rows = found.neighbourhoods.mostUnusual(
                survey.isPictures() ? 16 : Math.min(UNUSUAL_ROWS, Math.max(3, found.clusters.length / 10)));
        int[] tableRows = Arrays.stream(rows).map(space.prepared()::tableRow).toArray();
        if (rows.length == 0) {
            return List.of(new Block.Text("None: every row is just like its neighbours."));
        }
        if (survey.isPictures()) {
            Chart pictures = Chart.images(
                    "The pictures least like their nearest neighbours, with their row numbers",
                    Arrays.stream(tableRows).mapToObj(this::picture).toList());
            return List.of(pictures.labelled(Arrays.stream(tableRows)
                    .mapToObj(row -> String.valueOf(row + 1))
                    .toList()));
        }
        List<List<String>> cells = IntStream.range(0, rows.length)
                .mapToObj(i -> List.of(
                        survey.nameOf(tableRows[i]),
                        Words.number(found.neighbourhoods.anomaly()[rows[i]], 2),
                        found.neighbourhoods.explain(rows[i])))
                .toList();
        String caption =
                "Each row is compared with the rows most like it, on the cells that it really has. A typical row scores 1. Rows are counted from 1, after any header.";
        return List.of(new Block.Grid(caption, List.of("Row", "Score", "What is odd"), cells));
    }

    private List<Block> correlations() {
        Correlations correlations = findings.correlations;
        if (correlations.names().size() < 2 || survey.isPictures()) {
            return List.of();
        }
        List<String> pairs = correlations.strongest(space.ordinary().length).stream()
                .limit(8)
                .map(Correlations.Pair::sentence)
                .toList();
        return List.of(
                correlations.chart(),
                Block.Points.of(pairs.isEmpty() ? List.of("No two columns move strongly together.") : pairs));
    }

    private List<String> steps() {
        List<String> steps = new ArrayList<>(List.of(
                "Sought groups in " + Words.list(space.prepared().model().columns()) + "."));
        if (!survey.measures().isEmpty() && !survey.categories().isEmpty()) {
            steps.add("Used only to describe what was found: " + Words.list(Survey.names(survey.categories())) + ".");
        }
        if (survey.sameUnits()) {
            steps.add("Left the columns unscaled, since they share one scale.");
        }
        steps.addAll(found.notes());
        return steps;
    }
}
