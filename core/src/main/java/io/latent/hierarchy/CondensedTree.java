package io.latent.hierarchy;

import java.util.Arrays;

/**
 * A dendrogram read from the top, as density rises: density here is 1 / height. A cluster splits only into two parts that
 * are both large enough, and otherwise sheds the small part's rows. Cluster 0 is all rows, and parents come before children.
 */
final class CondensedTree {
    static final int NOISE = -1;

    private final int[] parents;
    private final double[] births;
    private final double[] peaks;
    // The sum over a cluster's rows of the rise in density for which they stayed in it.
    private final double[] stabilities;
    // For each node of the dendrogram: its last cluster, and the density at which it left that, or 0 while it is still
    // in.
    private final int[] clusters;
    private final double[] exits;
    private final int rows;
    private int count = 1;

    /**
     * The clusters that are kept.
     *
     * @param strengths the density at which each row left, as a share of its cluster's peak, up to 1
     * @param births for each row, the density at which its cluster split from the rest
     * @param peaks for each row, the density at which its cluster ended
     */
    record Membership(int[] labels, double[] strengths, double[] births, double[] peaks) {}

    CondensedTree(Dendrogram tree, int leastSize) {
        rows = tree.rows();
        parents = new int[2 * (rows / leastSize) + 1];
        births = new double[parents.length];
        peaks = new double[parents.length];
        stabilities = new double[parents.length];
        clusters = new int[2 * rows - 1];
        exits = new double[2 * rows - 1];
        // Copies are infinitely dense, which would make every cluster that has some infinitely stable.
        int firstApart = rows - tree.clustersAt(0);
        double densest = firstApart < rows - 1 ? 2 / tree.height(firstApart) : 1;
        for (int merge = rows - 2; merge >= 0; merge--) {
            int left = tree.left(merge);
            int right = tree.right(merge);
            // Nor can any density part them.
            int least = merge < firstApart ? Integer.MAX_VALUE : leastSize;
            double density = Math.min(densest, 1 / tree.height(merge));
            boolean splits = tree.size(left) >= least && tree.size(right) >= least;
            descend(rows + merge, left, tree.size(left), least, splits, density);
            descend(rows + merge, right, tree.size(right), least, splits, density);
        }
    }

    private void descend(int node, int child, int size, int least, boolean splits, double density) {
        int cluster = clusters[node];
        clusters[child] = cluster;
        exits[child] = exits[node];
        if (exits[node] > 0 || (size >= least && !splits)) {
            return;
        }
        stabilities[cluster] += size * (density - births[cluster]);
        peaks[cluster] = density;
        if (splits) {
            parents[count] = cluster;
            births[count] = density;
            clusters[child] = count++;
        } else {
            exits[child] = density;
        }
    }

    Membership select(Hdbscan.Selection selection, boolean rootAllowed) {
        boolean[] chosen = new boolean[count];
        boolean[] splits = new boolean[count];
        double[] ofParts = new double[count];
        for (int cluster = count - 1; cluster >= 0; cluster--) {
            chosen[cluster] =
                    selection == Hdbscan.Selection.LEAVES ? !splits[cluster] : stabilities[cluster] >= ofParts[cluster];
            ofParts[parents[cluster]] += Math.max(stabilities[cluster], ofParts[cluster]);
            splits[parents[cluster]] = true;
        }
        // Each cluster's rows go to the highest chosen cluster above it.
        int[] homes = new int[count];
        homes[0] = rootAllowed && chosen[0] ? 0 : NOISE;
        for (int cluster = 1; cluster < count; cluster++) {
            homes[cluster] = homes[parents[cluster]] == NOISE && chosen[cluster] ? cluster : homes[parents[cluster]];
        }
        int[] kept = new int[rows];
        Arrays.setAll(kept, row -> homes[clusters[row]]);
        Membership membership = new Membership(
                Dendrogram.inOrderOfAppearance(kept, count), new double[rows], new double[rows], new double[rows]);
        for (int row = 0; row < rows; row++) {
            if (kept[row] != NOISE) {
                membership.births[row] = births[kept[row]];
                membership.peaks[row] = peaks[kept[row]];
                membership.strengths[row] = Math.min(1, exits[row] / peaks[kept[row]]);
            }
        }
        return membership;
    }
}
