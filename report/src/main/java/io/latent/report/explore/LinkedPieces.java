package io.latent.report.explore;

import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.KMeansModel;
import io.latent.model.MatrixModel;
import io.latent.parallel.Context;
import io.latent.prepare.RegroupedModel;
import io.latent.search.NeighborGraph;
import java.util.Arrays;

/**
 * Groups of any shape, made by cutting the rows into many small pieces with k-means and joining those that share the most
 * near neighbours, after Chameleon (Karypis, Han and Kumar, 1999). It finds a long or bent group beside a small one, where
 * k-means alone would halve the long one first.
 */
final class LinkedPieces {
    static final int FEWEST_ROWS = 300;

    private static final int ROWS_PER_PIECE = 25;
    private static final int MOST_PIECES = 120;
    private static final int ITERATIONS = 15;

    private final KMeansModel pieces;
    // For each number of groups, each piece's group, which is named after one of its pieces.
    private final int[][] levels;

    LinkedPieces(Matrix points, NeighborGraph graph, long seed, Context context) {
        pieces = KMeans.of(Math.min(MOST_PIECES, points.rows() / ROWS_PER_PIECE))
                .restarts(1)
                .maxIterations(ITERATIONS)
                .seed(seed)
                .fit(points, context);
        int[] labels = pieces.predict(points, context);
        double[] sizes = new double[pieces.k()];
        double[][] links = new double[sizes.length][sizes.length];
        for (int row = 0; row < labels.length; row++) {
            sizes[labels[row]]++;
            for (int other : graph.neighbors(row)) {
                links[labels[row]][labels[other]]++;
                links[labels[other]][labels[row]]++;
            }
        }
        levels = new int[sizes.length + 1][];
        levels[sizes.length] = Sampling.all(sizes.length);
        for (int groups = sizes.length - 1; groups > 0; groups--) {
            levels[groups] = joinClosest(levels[groups + 1], links, sizes);
        }
    }

    /** Joins the two groups with the most links for each row of the smaller, and adds up their links and sizes. */
    private static int[] joinClosest(int[] owners, double[][] links, double[] sizes) {
        int[] left = Arrays.stream(owners).distinct().toArray();
        int[] pair = {left[0], left[1]};
        double closest = -1;
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < i; j++) {
                double closeness = (links[left[i]][left[j]] + 0.5) / Math.min(sizes[left[i]], sizes[left[j]]);
                if (closeness > closest) {
                    closest = closeness;
                    pair[0] = left[j];
                    pair[1] = left[i];
                }
            }
        }
        sizes[pair[0]] += sizes[pair[1]];
        for (int other : left) {
            links[pair[0]][other] += links[pair[1]][other];
            links[other][pair[0]] = links[pair[0]][other];
        }
        return Arrays.stream(owners)
                .map(owner -> owner == pair[1] ? pair[0] : owner)
                .toArray();
    }

    /** Returns the model of so many groups, or of one for each piece if there are fewer pieces. */
    MatrixModel cut(int groups) {
        int[] owners = levels[Math.min(groups, pieces.k())];
        int[] distinct = Arrays.stream(owners).distinct().sorted().toArray();
        return RegroupedModel.renumbering(
                pieces,
                Arrays.stream(owners)
                        .map(owner -> Arrays.binarySearch(distinct, owner))
                        .toArray());
    }
}
