package io.latent.hierarchy;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.DisjointSets;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * A binary tree of clusters over n rows, numbered as SciPy does: nodes 0 to n - 1 are the rows, and merge i makes node
 * n + i. Heights never fall from one merge to the next. Immutable.
 */
public final class Dendrogram {
    private final int[] lefts;
    private final int[] rights;
    private final double[] heights;
    private final int[] sizes;

    private Dendrogram(int[] lefts, int[] rights, double[] heights) {
        this.lefts = lefts;
        this.rights = rights;
        this.heights = heights;
        sizes = new int[heights.length];
        Arrays.setAll(sizes, merge -> size(lefts[merge]) + size(rights[merge]));
    }

    static Dendrogram of(Links links) {
        int rows = links.count() + 1;
        int[] order = Doubles.order(links.heights);
        int[] lefts = new int[rows - 1];
        int[] rights = new int[rows - 1];
        double[] heights = new double[rows - 1];
        int[] nodes = Sampling.all(rows);
        DisjointSets sets = new DisjointSets(rows);
        for (int merge = 0; merge < order.length; merge++) {
            int first = sets.find(links.firsts[order[merge]]);
            int second = sets.find(links.seconds[order[merge]]);
            lefts[merge] = Math.min(nodes[first], nodes[second]);
            rights[merge] = Math.max(nodes[first], nodes[second]);
            heights[merge] = links.heights[order[merge]];
            sets.join(first, second);
            nodes[first] = rows + merge;
        }
        return new Dendrogram(lefts, rights, heights);
    }

    public int rows() {
        return heights.length + 1;
    }

    /** Returns the lower-numbered of the two nodes that a merge joins. */
    public int left(int merge) {
        return lefts[merge];
    }

    public int right(int merge) {
        return rights[merge];
    }

    /** Returns the distance between the two nodes that a merge joins. */
    public double height(int merge) {
        return heights[merge];
    }

    /** Returns the number of rows under a node. */
    public int size(int node) {
        return node < rows() ? 1 : sizes[node - rows()];
    }

    /** Returns each row's cluster when there are exactly k, numbered from 0 in the order of their first rows. */
    public int[] cut(int k) {
        int rows = rows();
        if (k < 1 || k > rows) {
            throw InvalidInputException.of("k is %d, and the tree has %s", k, Words.count(rows, "row"));
        }
        int[] tops = Sampling.all(2 * rows - k);
        for (int merge = rows - k - 1; merge >= 0; merge--) {
            tops[lefts[merge]] = tops[rows + merge];
            tops[rights[merge]] = tops[rows + merge];
        }
        return inOrderOfAppearance(Arrays.copyOf(tops, rows), tops.length);
    }

    /** Renumbers labels under a bound from 0, and leaves negative ones as they are. */
    static int[] inOrderOfAppearance(int[] labels, int bound) {
        int[] numbers = new int[bound];
        int[] result = new int[labels.length];
        int count = 0;
        for (int row = 0; row < labels.length; row++) {
            if (labels[row] >= 0 && numbers[labels[row]] == 0) {
                numbers[labels[row]] = ++count;
            }
            result[row] = labels[row] < 0 ? labels[row] : numbers[labels[row]] - 1;
        }
        return result;
    }

    /** Returns each row's cluster after every merge whose height is at most the given one. */
    public int[] cutAt(double height) {
        return cut(clustersAt(height));
    }

    /** Returns the number of clusters after every merge whose height is at most the given one. */
    public int clustersAt(double height) {
        return 1 + (int) Arrays.stream(heights).filter(other -> other > height).count();
    }

    /** Returns the rows from left to right, so that a drawing has no lines that cross. */
    public int[] leafOrder() {
        int rows = rows();
        int[] starts = new int[2 * rows - 1];
        for (int merge = rows - 2; merge >= 0; merge--) {
            starts[lefts[merge]] = starts[rows + merge];
            starts[rights[merge]] = starts[rows + merge] + size(lefts[merge]);
        }
        int[] order = new int[rows];
        for (int row = 0; row < rows; row++) {
            order[starts[row]] = row;
        }
        return order;
    }

    /** Returns SciPy's linkage matrix: for each merge its two nodes, its height and its size. */
    public DoubleMatrix linkageMatrix() {
        DoubleMatrix matrix = DoubleMatrix.zeros(heights.length, 4);
        for (int merge = 0; merge < heights.length; merge++) {
            matrix.setRow(merge, new double[] {lefts[merge], rights[merge], heights[merge], sizes[merge]});
        }
        return matrix;
    }

    /** Returns the tree in Newick's notation, with the rows named by their numbers from 0. */
    public String newick() {
        return newick(Table.numbered("", 0, rows()));
    }

    /** Returns the tree in Newick's notation. A branch's length is the difference in height of its two ends. */
    public String newick(List<String> names) {
        int rows = rows();
        if (names.size() != rows) {
            throw InvalidInputException.of("there are %d names for %d rows", names.size(), rows);
        }
        StringBuilder text = new StringBuilder();
        // Nodes still to write, and the text between them. A tree can be too deep for recursion.
        Deque<Object> pending = new ArrayDeque<>(List.of(2 * rows - 2, ";"));
        while (!pending.isEmpty()) {
            Object next = pending.pop();
            if (!(next instanceof Integer node)) {
                text.append(next);
            } else if (node < rows) {
                text.append(quoted(names.get(node)));
            } else {
                int merge = node - rows;
                text.append('(');
                pending.push(branch(merge, rights[merge]) + ")");
                pending.push(rights[merge]);
                pending.push(branch(merge, lefts[merge]) + ",");
                pending.push(lefts[merge]);
            }
        }
        return text.toString();
    }

    private String branch(int merge, int child) {
        return ":" + (heights[merge] - (child < rows() ? 0 : heights[child - rows()]));
    }

    private static String quoted(String name) {
        boolean plain = name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '.' || c == '-');
        return plain ? name : "'" + name.replace("'", "''") + "'";
    }

    void write(ModelState state) {
        state.put("linkage", linkageMatrix());
    }

    static Dendrogram read(ModelState state, int rows) {
        DoubleMatrix matrix = state.matrix("linkage", DoubleMatrix.class, rows - 1, 4);
        int[][] children = new int[2][rows - 1];
        double[] heights = new double[rows - 1];
        BitSet used = new BitSet();
        for (int merge = 0; merge < rows - 1; merge++) {
            heights[merge] = matrix.get(merge, 2);
            for (int side = 0; side < 2; side++) {
                int child = (int) matrix.get(merge, side);
                state.require(child >= 0 && child < rows + merge && !used.get(child), "'linkage' is not a tree");
                used.set(child);
                children[side][merge] = child;
            }
        }
        return new Dendrogram(children[0], children[1], heights);
    }
}
