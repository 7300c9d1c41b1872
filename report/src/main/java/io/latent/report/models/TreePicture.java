package io.latent.report.models;

import io.latent.hierarchy.Dendrogram;
import io.latent.report.page.Chart;
import java.util.Arrays;
import java.util.List;

/** The top of a dendrogram, whose leaves stand for whole branches. */
final class TreePicture {
    private static final int LEAVES = 36;

    private TreePicture() {}

    static Chart of(Dendrogram tree, int[] labels) {
        // The cluster of every node whose rows all have the same one.
        int[] clusters = Arrays.copyOf(labels, 2 * tree.rows() - 1);
        for (int merge = 0; merge < tree.rows() - 1; merge++) {
            int left = clusters[tree.left(merge)];
            clusters[tree.rows() + merge] = left == clusters[tree.right(merge)] ? left : -1;
        }
        return Chart.tree(
                "The last merges, coloured by cluster, with the rows in each branch",
                branch(tree, clusters, clusters.length - 1));
    }

    private static Chart.Branch branch(Dendrogram tree, int[] clusters, int node) {
        int merge = node - tree.rows();
        List<Chart.Branch> children = merge < Math.max(0, tree.rows() - LEAVES)
                ? List.of()
                : List.of(branch(tree, clusters, tree.left(merge)), branch(tree, clusters, tree.right(merge)));
        return new Chart.Branch(merge < 0 ? 0 : tree.height(merge), tree.size(node), clusters[node], children);
    }
}
