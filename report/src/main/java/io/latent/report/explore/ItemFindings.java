package io.latent.report.explore;

import io.latent.data.internal.Ranks;
import io.latent.data.internal.Words;
import io.latent.recommend.AssociationsModel.Rule;
import io.latent.report.page.Block;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What the first screen says of ratings or baskets, in plain words. */
final class ItemFindings {
    private static final int NAMED = 3;
    private static final int GROUPS_NAMED = 4;

    final List<Block.Point> points = new ArrayList<>();
    private final ItemExploration found;
    private final Tallies tallies;
    private final String owner;

    ItemFindings(ItemExploration found) {
        this.found = found;
        tallies = found.tallies;
        owner = found.data.owner();
        add(
                "The commonest items",
                "are "
                        + named(
                                tallies.commonest,
                                item -> Words.percent(tallies.itemCounts[item] / tallies.ownerCounts.length) + " of "
                                        + owner + "s")
                        + ". " + concentration());
        sizes();
        if (found.isRated()) {
            ratings();
        }
        if (tallies.pairs.hasTimes()) {
            DoubleSummaryStatistics times = IntStream.range(0, tallies.pairs.size())
                    .mapToDouble(tallies.pairs::time)
                    .summaryStatistics();
            if (ItemPage.areDates(times.getMin(), times.getMax())) {
                add("The file runs", "from " + day(times.getMin()) + " to " + day(times.getMax()) + ".");
            }
        }
        if (found.rules.isEmpty()) {
            add("No two items", "come together much more often than chance would have it.");
        } else {
            add("The strongest pair:", phrase(found.rules.get(0)) + ".");
            found.rules.stream()
                    .limit(found.map.k() == 1 ? NAMED : 1)
                    .skip(1)
                    .forEach(rule -> add("", Statistics.sentence(phrase(rule))));
        }
        groups();
    }

    String headline() {
        String owners = Words.count(tallies.ownerCounts.length, owner);
        String items = Words.count(tallies.itemCounts.length, "item");
        String what = found.isRated()
                ? owners + " gave " + Words.count(tallies.pairs.size(), "rating") + " to " + items
                : owners + " hold " + items + " between them";
        int groups = found.map.k();
        return what
                + (found.map.hasGroups()
                        ? ", in " + groups + " groups"
                        : groups > 1
                                ? ", cut into " + groups + " segments as asked"
                                : ", led by " + found.title(tallies.commonest[0]));
    }

    private String concentration() {
        int half = tallies.itemsInHalf();
        return Words.count(half, "item") + " (" + Words.percent((double) half / tallies.itemCounts.length)
                + " of them) " + (half == 1 ? "makes" : "make") + " up half of the file.";
    }

    private void sizes() {
        double[] sorted = Arrays.stream(tallies.ownerCounts).sorted().toArray();
        double single = (double) Ranks.below(sorted, 2) / sorted.length;
        add(
                "A typical " + owner,
                "has " + Words.count(Math.round(Statistics.median(sorted)), found.isRated() ? "rating" : "item")
                        + (single > 0 ? ". " + Words.percent(single) + " have only one" : "") + ", and the most is "
                        + Words.number(sorted[sorted.length - 1], 1) + ".");
    }

    private void ratings() {
        DoubleSummaryStatistics values = IntStream.range(0, tallies.pairs.size())
                .mapToDouble(tallies.pairs::value)
                .summaryStatistics();
        int[] best = tallies.byMean(1);
        add(
                "Ratings average " + Words.number(tallies.mean(), 3) + ",",
                "on a scale from " + Words.number(values.getMin(), 3) + " to " + Words.number(values.getMax(), 3) + "."
                        + (best.length == 0
                                ? ""
                                : " The best rated are " + named(best, item -> Words.number(tallies.mean(item), 2))
                                        + "."));
    }

    private void groups() {
        if (found.map.k() == 1) {
            add(
                    "The items form no distinct groups.",
                    "To slice them all the same, ask for a number of segments with -k.");
            return;
        }
        for (int group = 0; group < Math.min(GROUPS_NAMED, found.map.k()); group++) {
            int[] members = found.members(group);
            points.add(new Block.Point(
                    group,
                    found.map.grouping.noun() + " " + group,
                    "(" + Words.count(members.length, "item") + "), led by "
                            + Words.list(Arrays.stream(members)
                                    .limit(NAMED)
                                    .mapToObj(found::title)
                                    .toList()) + "."));
        }
        if (found.map.k() > GROUPS_NAMED) {
            add("", "The smaller ones are shown below.");
        }
    }

    private String phrase(Rule rule) {
        return "of the " + owner + "s with " + found.data.title(rule.antecedent()) + ", "
                + Words.percent(rule.confidence()) + " also have " + found.data.title(rule.consequent()) + ", which is "
                + Words.number(rule.lift(), 2) + " times the usual share";
    }

    private String named(int[] items, IntFunction<String> aside) {
        return Words.list(Arrays.stream(items)
                .limit(NAMED)
                .mapToObj(item -> found.title(item) + " (" + aside.apply(item) + ")")
                .toList());
    }

    static LocalDate day(double unixSeconds) {
        return LocalDate.ofEpochDay((long) Math.floor(unixSeconds / 86_400));
    }

    private void add(String lead, String rest) {
        points.add(new Block.Point(-1, lead, rest));
    }
}
