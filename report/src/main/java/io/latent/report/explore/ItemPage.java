package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Words;
import io.latent.report.models.StrongRules;
import io.latent.report.page.Block;
import io.latent.report.page.Chart;
import io.latent.report.page.Page;
import io.latent.report.page.RowMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays an exploration of ratings or baskets out as a page. */
final class ItemPage {
    private static final int LISTED = 10;
    private static final int PERIODS = 120;
    private static final double LAST_DATE = 1e10;

    private final ItemExploration found;
    private final ItemFindings findings;
    private final Tallies tallies;
    private final String owner;

    ItemPage(ItemExploration found, ItemFindings findings) {
        this.found = found;
        this.findings = findings;
        tallies = found.tallies;
        owner = found.data.owner();
    }

    /** Returns whether times are Unix seconds, and not steps or some smaller unit. */
    static boolean areDates(double first, double last) {
        return first > 1e8 && last < LAST_DATE && first < last;
    }

    Page build(Recipe recipe) {
        String noun = found.map.grouping.noun();
        return new Page(recipe.file(), findings.headline())
                .lead(new Block.Points(findings.points), map())
                .section(
                        "What is in each " + noun.toLowerCase(Locale.ROOT),
                        IntStream.range(0, found.map.k() > 1 ? found.map.k() : 0)
                                .mapToObj(this::card)
                                .toList())
                .section(
                        "What is common",
                        List.of(
                                bars("The commonest items, by their number of " + owner + "s", tallies.commonest, 15),
                                counts()))
                .section("What is liked", found.isRated() ? liked() : List.of())
                .stack("What goes together", StrongRules.table(found.rules, found.data::title))
                .stack("Over time", overTime())
                .stack("What was done to the data", List.of(Block.Points.of(found.notes())))
                .stack("How to do this again", again(recipe));
    }

    private Chart map() {
        Table places = found.map.labels();
        String caption = "The " + Words.count(found.mapped.length, "commonest item") + ". Those that the same " + owner
                + "s have lie close. Zoom in to read more.";
        RowMap map = new RowMap(caption, places.numbers("map_x"), places.numbers("map_y"))
                .labelled(Arrays.stream(found.mapped).mapToObj(found::title).toList());
        if (found.map.k() > 1) {
            map.groups(found.map.grouping.noun(), places.numbers("cluster"));
        }
        List<Column> columns = new ArrayList<>();
        if (found.isRated()) {
            columns.add(NumberColumn.of(
                    "mean rating",
                    Arrays.stream(found.mapped).mapToDouble(tallies::mean).toArray()));
        }
        columns.add(NumberColumn.of(
                owner + "s",
                Arrays.stream(found.mapped)
                        .mapToDouble(item -> tallies.itemCounts[item])
                        .toArray()));
        return map.columns(columns, column -> false).chart();
    }

    private Block card(int group) {
        int[] members = found.members(group);
        List<Block> blocks = members.length == 0
                ? List.of()
                : List.of(bars("Its commonest items, by their number of " + owner + "s", members, 8)
                        .coloured(group));
        return new Block.Card(
                group, found.map.grouping.noun() + " " + group, Words.count(members.length, "item"), blocks);
    }

    private Chart bars(String caption, int[] items, int most) {
        return Chart.bars(
                caption,
                Arrays.stream(items).limit(most).mapToObj(found::title).toList(),
                Arrays.stream(items)
                        .limit(most)
                        .mapToDouble(item -> tallies.itemCounts[item])
                        .toArray(),
                false);
    }

    private Chart counts() {
        Chart chart = Chart.columns("How the file is spread");
        ColumnCharts.addHistogram(chart, NumberColumn.of("items for each " + owner, tallies.ownerCounts));
        ColumnCharts.addHistogram(chart, NumberColumn.of(owner + "s for each item", tallies.itemCounts));
        if (found.isRated()) {
            ColumnCharts.addHistogram(
                    chart,
                    NumberColumn.of(
                            "rating",
                            IntStream.range(0, tallies.pairs.size())
                                    .mapToDouble(tallies.pairs::value)
                                    .toArray()));
        }
        return chart;
    }

    private List<Block> liked() {
        return Stream.of(
                        rated("The best rated, allowing for how few ratings some have", tallies.byMean(1)),
                        rated("The worst rated", tallies.byMean(-1)),
                        rated("Where users disagree most", tallies.byDisagreement()))
                .filter(grid -> !grid.rows().isEmpty())
                .map(Block.class::cast)
                .toList();
    }

    private Block.Grid rated(String caption, int[] items) {
        List<List<String>> rows = Arrays.stream(items)
                .limit(LISTED)
                .mapToObj(item -> List.of(
                        found.title(item),
                        Words.number(tallies.mean(item), 3),
                        Words.number(tallies.deviation(item), 2),
                        Words.number(tallies.itemCounts[item], 1)))
                .toList();
        return new Block.Grid(caption, List.of("Item", "Mean", "Deviation", "Ratings"), rows);
    }

    private List<Block> overTime() {
        double[] times = IntStream.range(0, tallies.pairs.size())
                .mapToDouble(tallies.pairs::time)
                .toArray();
        double first = Arrays.stream(times).min().orElseThrow();
        double last = Arrays.stream(times).max().orElseThrow();
        int days = (int) Math.ceil((last - first) / 86_400 / PERIODS);
        // The last period is cut short, and would look like a fall.
        double[] counts = new double[areDates(first, last) ? (int) ((last - first) / 86_400 / days) : 0];
        Arrays.stream(times)
                .mapToInt(time -> (int) ((time - first) / 86_400 / days))
                .filter(period -> period < counts.length)
                .forEach(period -> counts[period]++);
        String rows = found.isRated() ? "ratings" : "items";
        return counts.length < 3
                ? List.of()
                : List.of(Chart.lines(
                                "The number of " + rows + " in each " + (days == 1 ? "day" : days + " days"),
                                "days from " + ItemFindings.day(first),
                                rows)
                        .series(
                                rows,
                                IntStream.range(0, counts.length)
                                        .mapToDouble(period -> (double) period * days)
                                        .toArray(),
                                counts));
    }

    private List<Block> again(Recipe recipe) {
        boolean numbered = found.data.titles().isEmpty()
                && found.title(tallies.commonest[0]).matches("item \\d+");
        String ask =
                found.isRated() ? "recommend items.latent --all-users -n 10 -o lists.csv" : "similar items.latent ITEM";
        return List.of(
                new Block.Text(
                        "The same file and options give the same result. This writes each item's count, cluster and place on the map, saves a recommender, and asks it:"),
                new Block.Code(recipe.exploreCall() + " --labels items.csv --save items.latent\nlatent " + ask),
                new Block.Text(
                        (numbered ? "To see titles in place of ids, add --items and a file of id and title. " : "")
                                + "In Java, with latent-report, for Ratings from RatingColumns or BasketFiles:"),
                new Block.Code("ItemExploration found = " + recipe.explorer() + ".explore(Interactions."
                        + (owner.equals("user") ? "ofRatings" : "ofBaskets") + "(ratings));\n"
                        + "Table items = found.table().append(found.labels());\n"
                        + "found.model().save(Path.of(\"items.latent\"));"));
    }
}
