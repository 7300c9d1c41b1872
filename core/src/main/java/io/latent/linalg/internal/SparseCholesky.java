package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.model.FitFailedException;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Solves a sparse positive definite system in double, by the multifrontal method (Duff and Reid, 1983) on a nested
 * dissection. On a graph that is locally flat the factor holds about n log n numbers; on one of many dimensions it
 * approaches n^2 / 2, and is refused if that cannot fit.
 */
public final class SparseCholesky {
    private static final int PANEL = 32;

    private final int[][] links;
    private final double[][] values;
    private final int[] ranks;
    private final List<Front> fronts = new ArrayList<>();

    /** Some unknowns, with the later ones that they touch: a dense upper triangle, whose first rows stay as the factor. */
    private static final class Front {
        final int[] unknowns;
        final int pivots;
        final List<Front> children;
        final int height;
        final double[][] rows;

        Front(int[] unknowns, int pivots, List<Front> children) {
            this.unknowns = unknowns;
            this.pivots = pivots;
            this.children = children;
            height = children.stream().mapToInt(child -> child.height + 1).max().orElse(0);
            rows = new double[unknowns.length][];
        }
    }

    /**
     * Factors a symmetric matrix.
     *
     * @param links for each row, the columns of its entries, the diagonal among them
     * @param job what to call it if it cannot fit
     */
    public SparseCholesky(int[][] links, double[][] values, String job, Context context) {
        this.links = links;
        this.values = values;
        ranks = new int[links.length];
        List<Dissection.Node> roots = Dissection.of(links);
        int[] order = new int[links.length];
        int ranked = 0;
        for (Dissection.Node root : roots) {
            ranked = rank(root, ranked, order);
        }
        roots.forEach(root -> plan(root, order));
        Memory.require(
                fronts.stream()
                        .mapToDouble(front -> 8.0 * front.unknowns.length * front.unknowns.length)
                        .sum(),
                job);
        Map<Integer, List<Front>> levels = new TreeMap<>();
        fronts.forEach(front -> levels.computeIfAbsent(front.height, height -> new ArrayList<>())
                .add(front));
        for (List<Front> level : levels.values()) {
            Context inner = level.size() < context.threads() ? context : context.threads(1);
            Blocks.of(level.size(), 1).forEach(context, () -> new int[links.length], (places, index, end) -> {
                assemble(level.get(index), places);
                eliminate(level.get(index), inner);
            });
        }
    }

    private int rank(Dissection.Node node, int first, int[] order) {
        int next = first;
        for (Dissection.Node child : node.children()) {
            next = rank(child, next, order);
        }
        for (int unknown : node.unknowns()) {
            order[next] = unknown;
            ranks[unknown] = next++;
        }
        return next;
    }

    private Front plan(Dissection.Node node, int[] order) {
        List<Front> children =
                node.children().stream().map(child -> plan(child, order)).toList();
        int first = ranks[node.unknowns()[0]];
        BitSet touched = new BitSet();
        for (int unknown : node.unknowns()) {
            addLater(links[unknown], first, touched);
        }
        children.forEach(child -> addLater(child.unknowns, first, touched));
        Front front = new Front(
                touched.stream().map(later -> order[first + later]).toArray(), node.unknowns().length, children);
        fronts.add(front);
        return front;
    }

    private void addLater(int[] unknowns, int first, BitSet touched) {
        for (int unknown : unknowns) {
            if (ranks[unknown] >= first) {
                touched.set(ranks[unknown] - first);
            }
        }
    }

    /** Adds up the pivots' rows of the matrix, and what the children left. */
    private void assemble(Front front, int[] places) {
        for (int i = 0; i < front.unknowns.length; i++) {
            places[front.unknowns[i]] = i;
            front.rows[i] = new double[front.unknowns.length];
        }
        for (int i = 0; i < front.pivots; i++) {
            int unknown = front.unknowns[i];
            for (int entry = 0; entry < links[unknown].length; entry++) {
                if (ranks[links[unknown][entry]] >= ranks[unknown]) {
                    front.rows[i][places[links[unknown][entry]]] += values[unknown][entry];
                }
            }
        }
        for (Front child : front.children) {
            for (int i = child.pivots; i < child.unknowns.length; i++) {
                scatter(child.rows[i], i, child.unknowns, places, front.rows[places[child.unknowns[i]]]);
                child.rows[i] = new double[0];
            }
        }
    }

    private static void scatter(double[] row, int from, int[] unknowns, int[] places, double[] target) {
        for (int j = from; j < row.length; j++) {
            target[places[unknowns[j]]] += row[j];
        }
    }

    /** Takes a panel of pivots at a time, which stays in cache while every later row is brought up to date. */
    private static void eliminate(Front front, Context context) {
        double[][] rows = front.rows;
        for (int top = 0; top < front.pivots; top += PANEL) {
            int first = top;
            int end = Math.min(front.pivots, top + PANEL);
            for (int pivot = first; pivot < end; pivot++) {
                update(rows, pivot, first, pivot);
                if (!(rows[pivot][pivot] > 0)) {
                    throw new FitFailedException(
                            "a sparse system is not positive definite, to the precision of float64");
                }
                rows[pivot] = Doubles.scaled(1 / Math.sqrt(rows[pivot][pivot]), rows[pivot]);
            }
            Blocks.of(rows.length - end, PANEL).forEach(context, (from, to) -> {
                for (int row = end + from; row < end + to; row++) {
                    update(rows, row, first, end);
                }
            });
        }
    }

    private static void update(double[][] rows, int row, int firstPivot, int endPivot) {
        int pivot = firstPivot;
        for (; pivot + 1 < endPivot; pivot += 2) {
            subtract(rows[pivot][row], rows[pivot], rows[pivot + 1][row], rows[pivot + 1], rows[row], row);
        }
        if (pivot < endPivot) {
            subtract(rows[pivot][row], rows[pivot], 0, rows[pivot], rows[row], row);
        }
    }

    private static void subtract(double a, double[] first, double b, double[] second, double[] target, int from) {
        for (int j = from; j < target.length; j++) {
            target[j] -= a * first[j] + b * second[j];
        }
    }

    /** Replaces b by the x for which A x = b. Any number of threads may call it. */
    public void solve(double[] b) {
        for (Front front : fronts) {
            double[] part = gather(b, front);
            for (int i = 0; i < front.pivots; i++) {
                part[i] /= front.rows[i][i];
                subtract(part[i], front.rows[i], 0, front.rows[i], part, i + 1);
            }
            for (int i = 0; i < part.length; i++) {
                b[front.unknowns[i]] = part[i];
            }
        }
        for (int index = fronts.size() - 1; index >= 0; index--) {
            Front front = fronts.get(index);
            double[] part = gather(b, front);
            for (int i = front.pivots - 1; i >= 0; i--) {
                part[i] = (part[i] - dotAfter(i, front.rows[i], part)) / front.rows[i][i];
                b[front.unknowns[i]] = part[i];
            }
        }
    }

    private static double[] gather(double[] b, Front front) {
        double[] part = new double[front.unknowns.length];
        for (int i = 0; i < part.length; i++) {
            part[i] = b[front.unknowns[i]];
        }
        return part;
    }

    private static double dotAfter(int place, double[] a, double[] b) {
        double sum = 0;
        for (int j = place + 1; j < a.length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }
}
