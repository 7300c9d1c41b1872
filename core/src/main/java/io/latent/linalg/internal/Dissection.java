package io.latent.linalg.internal;

import io.latent.data.internal.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Orders the unknowns of a sparse symmetric system by nested dissection (George, 1973): a few that split the rest in two
 * go last, and each half is ordered likewise. Eliminating one half then fills in nothing in the other.
 */
final class Dissection {
    private static final int LARGEST_LEAF = 32;

    /** The unknowns that are eliminated together, after those of the children. */
    record Node(int[] unknowns, List<Node> children) {}

    private final int[][] links;
    // An unknown's distance from where the search of its part began: -1 until it is reached, and -2 outside the part.
    private final int[] levels;

    private Dissection(int[][] links) {
        this.links = links;
        levels = new int[links.length];
        Arrays.fill(levels, -2);
    }

    /** Returns a tree for each connected part, given the unknowns that each shares an equation with. */
    static List<Node> of(int[][] links) {
        return new Dissection(links).split(Sampling.all(links.length));
    }

    private List<Node> split(int[] unknowns) {
        List<int[]> parts = new ArrayList<>();
        int[] queue = new int[unknowns.length];
        mark(unknowns, -1);
        for (int unknown : unknowns) {
            if (levels[unknown] == -1) {
                parts.add(Arrays.copyOf(queue, search(unknown, queue)));
            }
        }
        mark(unknowns, -2);
        return parts.stream().map(this::dissect).toList();
    }

    /** Takes a connected part in the order of a search, whose last unknown is therefore on its rim. */
    private Node dissect(int[] part) {
        if (part.length <= LARGEST_LEAF) {
            return new Node(part, List.of());
        }
        mark(part, -1);
        search(part[part.length - 1], part);
        int cut = Math.min(levels[part[part.length / 2]], levels[part[part.length - 1]] - 1);
        int[] separator = Arrays.stream(part)
                .filter(unknown -> cut == 0 || (levels[unknown] == cut && touches(unknown, cut + 1)))
                .toArray();
        mark(separator, -2);
        int[] rest = Arrays.stream(part).filter(unknown -> levels[unknown] >= 0).toArray();
        return new Node(separator, split(rest));
    }

    private boolean touches(int unknown, int level) {
        for (int other : links[unknown]) {
            if (levels[other] == level) {
                return true;
            }
        }
        return false;
    }

    /** Searches breadth first, and returns how many it reached. */
    private int search(int start, int[] queue) {
        int count = 0;
        levels[start] = 0;
        queue[count++] = start;
        for (int next = 0; next < count; next++) {
            for (int other : links[queue[next]]) {
                if (levels[other] == -1) {
                    levels[other] = levels[queue[next]] + 1;
                    queue[count++] = other;
                }
            }
        }
        return count;
    }

    private void mark(int[] unknowns, int level) {
        for (int unknown : unknowns) {
            levels[unknown] = level;
        }
    }
}
