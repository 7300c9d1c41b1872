package io.latent.report.explore;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.search.NeighborGraph;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Decides whether a way of dividing a sample follows real gaps in it, by one standard for every method. */
final class Judge {
    // In standard errors. Many divisions are tried, so the claim that there are any groups at all needs more.
    private static final double EVIDENCE_FOR_A_PAIR = 3;
    private static final double EVIDENCE_FOR_ANY = 4.5;
    // Two groups that share no more links to neighbours than this do not touch.
    private static final int STRAY_LINKS = 2;
    private static final double SMALLEST_SHARE = 0.003;
    private static final int FEW_DIMENSIONS = 3;
    private static final double AS_THICK = 0.7;

    private final double[][] rows;
    private final int[][] neighbors;
    private final double[] radii;

    /**
     * The finding on one division.
     *
     * @param real whether every group has enough rows, and a valley or a gap towards every group that it touches
     * @param cut the share of links between near neighbours that cross from one group to another
     * @param depth that of the shallowest valley, from 0 for none to 1 for a gap
     */
    record Verdict(int groups, boolean real, double cut, double depth) {}

    Judge(Matrix rows, NeighborGraph graph) {
        this.rows = rows.toArray();
        neighbors = IntStream.range(0, graph.rows()).mapToObj(graph::neighbors).toArray(int[][]::new);
        radii = IntStream.range(0, graph.rows())
                .mapToDouble(row -> graph.distance(row, graph.k() - 1))
                .toArray();
    }

    /** Judges labels from 0. A row in no group is counted with its nearest that is, so that noise hides no bridge. */
    Verdict judge(int[] given) {
        int[] labels = withoutNoise(given);
        int groups = Arrays.stream(labels).max().orElseThrow() + 1;
        if (groups < 2) {
            return new Verdict(groups, false, 0, 0);
        }
        int[][] members = new int[groups][];
        Arrays.setAll(members, group -> Statistics.rowsOf(labels, group));
        double[] links = new double[groups * groups];
        for (int row = 0; row < labels.length; row++) {
            for (int other : neighbors[row]) {
                if (labels[row] != labels[other] && labels[row] >= 0 && labels[other] >= 0) {
                    links[Math.min(labels[row], labels[other]) * groups + Math.max(labels[row], labels[other])]++;
                }
            }
        }
        double cut = Doubles.sum(links) / labels.length / neighbors[0].length;
        if (Arrays.stream(members).anyMatch(group -> group.length < Math.max(5, SMALLEST_SHARE * labels.length))) {
            return new Verdict(groups, false, cut, 0);
        }
        return judgePairs(members, links, cut);
    }

    /** Goes from the pair that touches most, which is the likeliest to fail. */
    private Verdict judgePairs(int[][] members, double[] links, double cut) {
        int groups = members.length;
        double depth = 1;
        int touching = 0;
        boolean convincing = false;
        for (int pair : Doubles.order(Doubles.scaled(-1, links))) {
            if (links[pair] <= STRAY_LINKS) {
                break;
            }
            Valley valley = Valley.between(rows, members[pair / groups], members[pair % groups]);
            if (valley.evidence() < EVIDENCE_FOR_A_PAIR
                    || isBridged(members[pair / groups], members[pair % groups], valley.depth())) {
                return new Verdict(groups, false, cut, 0);
            }
            touching++;
            depth = Math.min(depth, valley.depth());
            convincing |= valley.evidence() >= EVIDENCE_FOR_ANY;
        }
        // With fewer touching pairs than this, some group touches no other.
        return new Verdict(groups, convincing || touching < groups - 1, cut, depth);
    }

    /**
     * Returns whether two groups meet where rows lie as thick as within them. A straight tube between two halves of a ring
     * crosses its hollow, and finds a valley that the ring itself goes round. Thickness can be told only in few dimensions.
     */
    private boolean isBridged(int[] first, int[] second, double depth) {
        int[] border =
                IntStream.concat(facing(first, second), facing(second, first)).toArray();
        double inside = Math.max(denseRadius(first), denseRadius(second));
        // A border is drawn where rows happen to be thin, so a short one must be the thinner to count as a gap.
        double thin = Math.min(Math.max(AS_THICK, 1 - depth / 2), Math.max(0.5, 1 - 2 / Math.sqrt(border.length)));
        return rows[0].length <= FEW_DIMENSIONS && Math.pow(inside / denseRadius(border), rows[0].length) > thin;
    }

    private IntStream facing(int[] group, int[] other) {
        return Arrays.stream(group)
                .filter(row ->
                        Arrays.stream(neighbors[row]).anyMatch(neighbor -> Arrays.binarySearch(other, neighbor) >= 0));
    }

    private double denseRadius(int[] some) {
        return Doubles.quantile(
                Arrays.stream(some).mapToDouble(row -> radii[row]).sorted().toArray(), 0.25);
    }

    private int[] withoutNoise(int[] given) {
        int[] labels = given;
        for (boolean changed = true; changed; ) {
            int[] before = labels;
            labels = IntStream.range(0, before.length)
                    .map(row -> before[row] >= 0
                            ? before[row]
                            : Arrays.stream(neighbors[row])
                                    .map(other -> before[other])
                                    .filter(label -> label >= 0)
                                    .findFirst()
                                    .orElse(-1))
                    .toArray();
            changed = !Arrays.equals(before, labels);
        }
        return labels;
    }
}
