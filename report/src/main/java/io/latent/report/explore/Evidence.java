package io.latent.report.explore;

import io.latent.data.internal.Words;
import io.latent.report.page.Block;
import io.latent.report.page.KCurveCharts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of the page that says how far the grouping can be trusted, and what else was tried. */
final class Evidence {
    private static final double SURE = 0.8;

    private final Exploration found;
    private final Grouping grouping;
    private final Trial first;

    Evidence(Exploration found) {
        this.found = found;
        grouping = found.grouping;
        first = grouping.division().trial();
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Points(points()), methods()));
        if (grouping.curve().points().size() > 2) {
            blocks.addAll(KCurveCharts.of(grouping.curve(), found.k(), found.k() > 1 ? "kept" : "no groups")
                    .subList(0, 2));
        }
        return blocks;
    }

    private List<Block.Point> points() {
        List<Block.Point> points = new ArrayList<>();
        if (found.hasGroups()) {
            double depth = grouping.depth();
            points.add(new Block.Point(
                    -1,
                    "Gaps:",
                    depth == 1
                            ? "the space between the groups is empty, or nearly so."
                            : "between every two neighbouring groups the rows thin out by " + Words.percent(depth)
                                    + " or more, which is beyond chance."));
        } else {
            points.add(
                    new Block.Point(
                            -1,
                            "The test:",
                            "groups count as real only if the rows thin out between every two neighbouring ones, by more than chance, and if they come back when rows are resampled. Any method will cut one cloud into neat pieces, and those do not pass."));
        }
        if (found.k() > first.groups() && first.groups() > 1) {
            points.add(new Block.Point(
                    -1,
                    "Groups within groups:",
                    "the first look found " + first.groups()
                            + ". The same test inside each of them found finer ones, which makes " + found.k() + "."));
        }
        if (found.k() > 1) {
            points.add(new Block.Point(
                    -1,
                    "Stability:",
                    "refits on random parts of the rows agree with this division at "
                            + Words.number(grouping.stability(), 2)
                            + ", where 1 is the same and 0 is chance (adjusted Rand index)."));
            double sure = (double) Arrays.stream(found.neighborhoods.confidence())
                            .filter(share -> share >= SURE)
                            .count()
                    / found.clusters.length;
            points.add(new Block.Point(
                    -1,
                    "Borders:",
                    Words.percent(sure)
                            + " of rows lie well inside their own, with four fifths of their nearest rows or more."));
        }
        long loose = Arrays.stream(found.clusters).filter(label -> label < 0).count();
        if (loose > 0) {
            points.add(new Block.Point(
                    -1, "In no group:", Words.count(loose, "row") + ", which lie in the thin space round the groups."));
        }
        return points;
    }

    private Block methods() {
        Map<String, List<Trial>> byMethod = grouping.trials().stream()
                .collect(Collectors.groupingBy(Trial::method, TreeMap::new, Collectors.toList()));
        List<List<String>> rows = new ArrayList<>();
        byMethod.forEach((method, trials) -> {
            List<String> passed =
                    counts(trials.stream().filter(trial -> trial.verdict().real()));
            boolean kept = found.k() > 1 && method.equals(first.method());
            rows.add(List.of(
                    method,
                    String.join(", ", counts(trials.stream())),
                    passed.isEmpty() ? "none" : String.join(", ", passed),
                    kept ? String.valueOf(first.groups()) : ""));
        });
        return new Block.Grid(
                "Numbers of groups, by method", List.of("Method", "Tried", "With real gaps", "Kept"), rows);
    }

    private static List<String> counts(Stream<Trial> trials) {
        return trials.map(trial -> Math.max(1, trial.verdict().groups()))
                .distinct()
                .sorted()
                .map(String::valueOf)
                .toList();
    }
}
