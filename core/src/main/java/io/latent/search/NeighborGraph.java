package io.latent.search;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.distance.internal.Leaves;
import io.latent.distance.internal.Shortlist;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Each row's k nearest rows with their distances, nearest first. Immutable.
 *
 * <p>Small inputs, and those of a few columns, are searched exactly. Others go through an inverted file that is
 * calibrated, on a sample, to find 98% of the true neighbours. On data with structure that takes time in proportion to
 * about rows^1.5; on pure noise in many dimensions it nears an exact search. Distances are always measured from the rows
 * as given, to float32's precision, and equal ones are in the order of their rows. Sparse rows are searched as dense.
 */
public final class NeighborGraph {
    private static final double RECALL = 0.98;
    // Up to this many coordinates are compared exactly: about a third of a second on two cores.
    private static final double EXACT_WORK = 2e10;
    private static final int FEW_COLUMNS = 6;
    static final int FEW_QUERIES = 4096;

    private final int rows;
    private final int k;
    private final double unit;
    private final int[] neighbors;
    private final float[] distances;

    NeighborGraph(int rows, int k, double unit) {
        String job = Words.count(k, "neighbour") + " for each of " + Words.count(rows, "row");
        Memory.require(8.0 * rows * k, job);
        if ((long) rows * k > Integer.MAX_VALUE - 8) {
            throw InvalidInputException.of("%s are more than 2^31 in all: ask for fewer", job);
        }
        this.rows = rows;
        this.k = k;
        this.unit = unit;
        neighbors = new int[rows * k];
        distances = new float[rows * k];
    }

    /** Finds each row's k nearest other rows. A row is never its own neighbour, though a copy of it may be. */
    public static NeighborGraph of(Matrix data, int k, Metric metric, long seed, Context context) {
        return search(request(data, data, true, k, metric, context), seed, context);
    }

    /** Does the same exactly, at any size. In many dimensions that compares every pair. */
    public static NeighborGraph exact(Matrix data, int k, Metric metric, Context context) {
        return exactly(request(data, data, true, k, metric, context), context);
    }

    /** Finds each query's k nearest rows of the data. To ask many times, build an {@code Index} once. */
    public static NeighborGraph between(Matrix queries, Matrix data, int k, Metric metric, long seed, Context context) {
        return search(request(queries, data, false, k, metric, context), seed, context);
    }

    /** Does the same exactly, at any size. */
    public static NeighborGraph exactBetween(Matrix queries, Matrix data, int k, Metric metric, Context context) {
        return exactly(request(queries, data, false, k, metric, context), context);
    }

    private static SearchRequest request(
            Matrix queries, Matrix data, boolean own, int k, Metric metric, Context context) {
        int available = own ? data.rows() - 1 : data.rows();
        if (k < 1 || k > available || data.columns() == 0) {
            throw InvalidInputException.of(
                    "%s cannot be found among %s of %s",
                    Words.count(k, "neighbour"),
                    Words.count(Math.max(0, available), own ? "other row" : "row"),
                    Words.count(data.columns(), "column"));
        }
        SearchSpace space = SearchSpace.of(data, metric, context);
        space.requireUsable(queries, context);
        return SearchRequest.of(space, queries, own ? Sampling.all(data.rows()) : null, k);
    }

    private static NeighborGraph search(SearchRequest request, long seed, Context context) {
        SearchSpace space = request.space();
        int rows = space.rows().rows();
        int queries = request.queries().rows();
        if (queries < FEW_QUERIES
                || space.width() <= FEW_COLUMNS
                || (double) queries * rows * space.width() <= EXACT_WORK) {
            return exactly(request, context);
        }
        SplittableRandom random = new SplittableRandom(seed);
        InvertedFile file = InvertedFile.build(space, InvertedFile.usualLists(rows), random, context.silent());
        int k = request.answers().k();
        Effort effort = Calibration.of(file, k, random, context).effortFor(file, k, RECALL);
        return new Probe(file, null).answer(request, effort, context);
    }

    private static NeighborGraph exactly(SearchRequest request, Context context) {
        SearchSpace space = request.space();
        boolean treePays = request.queries().rows() >= (space.width() <= FEW_COLUMNS ? Leaves.SIZE : FEW_QUERIES);
        return treePays && !space.isBlurred()
                ? ExactSearch.inTree(ExactSearch.treeOf(space, context), request, context)
                : ExactSearch.among(Sampling.all(space.rows().rows()), request, context);
    }

    void set(int row, Shortlist nearest) {
        nearest.sort();
        for (int rank = 0; rank < k; rank++) {
            neighbors[row * k + rank] = nearest.id(rank);
            distances[row * k + rank] = nearest.score(rank);
        }
    }

    /** Returns the number of rows that have neighbours. */
    public int rows() {
        return rows;
    }

    public int k() {
        return k;
    }

    /** Returns the row number of a row's neighbour. Rank 0 is the nearest. */
    public int neighbor(int row, int rank) {
        return neighbors[row * k + Objects.checkIndex(rank, k)];
    }

    /** Returns the distance to that neighbour, in the data's own units and not squared. */
    public double distance(int row, int rank) {
        return unit * distances[row * k + Objects.checkIndex(rank, k)];
    }

    /** Returns a copy of a row's neighbours. */
    public int[] neighbors(int row) {
        return Arrays.copyOfRange(neighbors, Objects.checkIndex(row, rows) * k, (row + 1) * k);
    }
}
