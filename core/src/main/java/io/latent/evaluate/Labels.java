package io.latent.evaluate;

import io.latent.data.InvalidInputException;
import java.util.HashMap;
import java.util.Map;

/** Labels renumbered from 0 in order of first appearance, with the size of each group. */
record Labels(int[] codes, int[] sizes) {
    static Labels of(int[] labels) {
        Map<Integer, Integer> seen = new HashMap<>();
        int[] codes = new int[labels.length];
        for (int row = 0; row < labels.length; row++) {
            Integer known = seen.putIfAbsent(labels[row], seen.size());
            codes[row] = known == null ? seen.size() - 1 : known;
        }
        int[] sizes = new int[seen.size()];
        for (int code : codes) {
            sizes[code]++;
        }
        return new Labels(codes, sizes);
    }

    /** Renumbers the labels of a clustering of so many rows, which must have two clusters or more. */
    static Labels ofClusters(int[] labels, int rows) {
        if (labels.length != rows) {
            throw InvalidInputException.of("there are %d labels for %d rows", labels.length, rows);
        }
        Labels clusters = of(labels);
        if (clusters.count() < 2) {
            throw new InvalidInputException("an index of separation needs at least 2 clusters");
        }
        return clusters;
    }

    int count() {
        return sizes.length;
    }
}
