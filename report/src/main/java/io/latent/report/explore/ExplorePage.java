package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.report.page.Page;
import io.latent.report.page.RowMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays an exploration out as a page: the findings and the map first, and then the detail behind each finding. */
final class ExplorePage {
    private static final int UNUSUAL_ROWS = 10;
    private static final int TYPICAL_SHOWN = 3;
    private static final int MOST_NAMED = 500;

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

    Page build(Recipe recipe) {
        String size = Words.count(found.table.rows(), "row") + " × "
                + Words.count(found.table.columns().size(), "column");

        String noun = found.grouping.noun().toLowerCase(Locale.ROOT);
        return new Page(recipe.file() + " · " + size, findings.headline())
                .lead(opening(), map())
                .section(
                        "What sets each " + noun + " apart",
                        findings.profiles.stream().map(this::card).toList())
                .section("Which columns move together", correlations())
                .section("What goes with each category", links())
                .stack("The most unusual rows", unusual())
                .stack("Each column on its own", ColumnCharts.of(survey, found.table.rows()))
                .section(
                        found.hasGroups() ? "How sure the grouping is" : "How groups were sought",
                        new Evidence(found).blocks())
                .stack("What was done to the data", List.of(Block.Points.of(steps())))
                .stack("How to do this again", recipe.blocks());
    }

    private Block opening() {
        if (!survey.isPictures() || findings.profiles.isEmpty()) {
            return new Block.Points(findings.points());
        }
        // A picture says more of a group than a sentence, unless the sentence has a category to name.
        Block points = new Block.Points(findings.points().stream()
                .filter(point -> point.colour() < 0 || !survey.categories().isEmpty())
                .toList());
        Chart averages = Chart.images(
                        "Each one's average picture, with its number and its share of the rows",
                        findings.profiles.stream()
                                .map(profile -> meanPicture(profile.sampled()))
                                .toList())
                .labelled(findings.profiles.stream()
                        .map(profile ->
                                profile.group() + ": " + Words.percent((double) profile.size() / found.clusters.length))
                        .toList())
                .across(5);
        return new Block.Card(-1, "What they look like", "", List.of(averages, points));
    }

    private Chart map() {
        Table labels = found.labels();
        RowMap map = new RowMap(found.layout.caption(), labels.numbers("map_x"), labels.numbers("map_y"))
                .names(survey::nameOf);
        if (found.k() == 1 && survey.nameColumn() instanceof TextColumn && labels.rows() <= MOST_NAMED) {
            map.labelled(
                    IntStream.range(0, labels.rows()).mapToObj(survey::nameOf).toList());
        }
        if (space.giants() > 0) {
            map.framing(range(0), range(1));
        }
        if (found.k() > 1) {
            map.groups(found.grouping.noun(), labels.numbers("cluster"));
        }
        List<Column> columns = new ArrayList<>(survey.categories());
        // With no groups to show, the map opens on the category that says most.
        Optional<Column> telling = Stream.concat(
                        findings.links.toMeasures.stream(), findings.links.amongCategories.stream())
                .map(Links.Link::category)
                .findFirst();
        telling.ifPresent(first ->
                columns.sort(Comparator.comparing(column -> !column.name().equals(first.name()))));
        columns.addAll(
                found.k() > 1 || telling.isPresent() || survey.byCategories() ? columns.size() : 0,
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
                new NumberColumn("", found.neighborhoods.places(), axis, false), space.ordinary());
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
        } else {
            ranges(profile).ifPresent(blocks::add);
        }
        List<String> shares = Stream.of(
                        profile.own().map(OwnColumns::phrase).stream(),
                        profile.traits().stream()
                                .filter(trait ->
                                        !survey.isPictures() && trait.isPresence() && Math.abs(trait.edge()) > 0.1)
                                .map(trait -> trait.phrase(false)),
                        profile.levels().stream()
                                .limit(survey.byCategories() ? 6 : 3)
                                .map(GroupProfile.Level::phrase))
                .flatMap(phrases -> phrases)
                .map(Statistics::sentence)
                .toList();
        if (!shares.isEmpty()) {
            blocks.add(Block.Points.of(shares));
        }
        if (!survey.isPictures()) {
            blocks.add(survey.isWideAndSparse() ? typicalEntries(profile) : typical(profile));
        }
        return new Block.Card(
                profile.group(), found.grouping.noun() + " " + profile.group(), findings.size(profile), blocks);
    }

    private static Optional<Chart> ranges(GroupProfile profile) {
        List<Trait> amounts =
                profile.traits().stream().filter(trait -> !trait.isPresence()).toList();
        Chart chart =
                Chart.ranges("Median, middle half and middle 90%, above the other rows' in grey", profile.group());
        amounts.forEach(trait -> chart.range(
                trait.name(), trait.inside().quantiles(), trait.outside().quantiles(), trait.spansMagnitudes()));
        return amounts.isEmpty() ? Optional.empty() : Optional.of(chart);
    }

    /** Any few columns of a sparse row are likely to be zeros, so this shows its largest entries. */
    private Block typicalEntries(GroupProfile profile) {
        List<List<String>> rows = Arrays.stream(profile.typical())
                .limit(TYPICAL_SHOWN)
                .mapToObj(row -> List.of(
                        survey.nameOf(row),
                        survey.measures().stream()
                                .filter(column -> column.get(row) != 0)
                                .sorted(Comparator.comparingDouble(column -> -Math.abs(column.get(row))))
                                .limit(3)
                                .map(column -> Statistics.has(column, row))
                                .collect(Collectors.joining(", "))))
                .toList();
        return new Block.Grid("", List.of("Typical rows", "Largest entries"), rows);
    }

    private Block typical(GroupProfile profile) {
        List<Column> columns = Stream.concat(
                        profile.traits().stream().limit(3).map(Trait::name),
                        profile.levels().stream()
                                .limit(survey.byCategories() ? 3 : 1)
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
        int[] rows = found.neighborhoods.mostUnusual(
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
                        Words.number(found.neighborhoods.anomaly()[rows[i]], 2),
                        found.neighborhoods.explain(rows[i])))
                .toList();
        String caption =
                "Each row is compared with the rows most like it, on the cells that it really has. A typical row scores 1. Rows are counted from 1, after any header.";
        return List.of(new Block.Grid(caption, List.of("Row", "Score", "What is odd"), cells));
    }

    private List<Block> correlations() {
        ColumnCorrelations correlations = findings.correlations;
        if (correlations.names().size() < 2 || survey.isPictures()) {
            return List.of();
        }
        List<String> pairs = correlations.strongest(space.ordinary().length).stream()
                .limit(8)
                .map(ColumnCorrelations.Pair::sentence)
                .toList();
        return List.of(
                correlations.chart(),
                Block.Points.of(pairs.isEmpty() ? List.of("No two columns move strongly together.") : pairs));
    }

    private List<Block> links() {
        Links links = findings.links;
        List<Block> blocks = new ArrayList<>();
        links.amongCategories.stream().limit(1).map(links::chart).forEach(blocks::add);
        List<String> sentences = Stream.concat(
                        links.amongCategories.stream().limit(5),
                        links.toMeasures.stream().limit(5))
                .map(Links.Link::sentence)
                .toList();
        if (!sentences.isEmpty()) {
            blocks.add(Block.Points.of(sentences));
        }
        return blocks;
    }

    private List<String> steps() {
        List<String> steps = new ArrayList<>(List.of(
                "Sought groups in " + Words.list(space.prepared().model().columns()) + "."));
        List<String> describing = new ArrayList<>(Survey.names(survey.categories()));
        describing.addAll(Survey.names(survey.measures()));
        describing.removeAll(Set.copyOf(space.prepared().model().columns()));
        if (!describing.isEmpty()) {
            steps.add("Used only to describe what was found: " + Words.list(describing) + ".");
        }
        if (survey.sameUnits()) {
            steps.add("Left the columns unscaled, since they share one scale.");
        }
        steps.addAll(found.notes());
        return steps;
    }
}
