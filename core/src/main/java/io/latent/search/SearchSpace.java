package io.latent.search;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The rows to search among, and their places in a Euclidean space where the nearest by any of its metrics are nearest.
 *
 * <p>For the cosine, rows go on the unit sphere. For the inner product they are divided by the longest length, and one
 * more coordinate lifts them on to the sphere (Bachrach et al., 2014). A query's extra coordinate is 0.
 */
final class SearchSpace {
    // Further from the origin than this, a squared distance may overflow float32.
    private static final double FURTHEST = 1e15;
    // Under this, 1 - cosine has lost too many of float32's digits.
    private static final double NEARLY_PARALLEL = 1e-2;

    // Beside a row this many times longer than the usual one, the others' lifted places are too close to tell apart.
    private static final double DWARFING = 100;

    private final Matrix rows;
    private final Metric metric;
    private final Frame frame;
    private final double[] lengths;
    private final double longest;
    private final boolean blurred;

    SearchSpace(Matrix rows, Metric metric, Frame frame, Context context) {
        this.rows = rows;
        this.metric = metric;
        this.frame = frame;
        requireUsable(rows, context);
        lengths = new double[metric == Metric.EUCLIDEAN ? 0 : rows.rows()];
        Blocks.of(lengths.length, Matrix.ALIGNMENT)
                .forEach(context, () -> new double[rows.columns()], (cells, from, to) -> {
                    for (int row = from; row < to; row++) {
                        rows.copyRow(row, cells);
                        lengths[row] = length(cells);
                    }
                });
        longest = Doubles.largestMagnitude(lengths);
        blurred = metric == Metric.INNER_PRODUCT
                && Arrays.stream(lengths)
                                .filter(length -> length * DWARFING < longest)
                                .count()
                        > lengths.length / 2;
    }

    static SearchSpace of(Matrix rows, Metric metric, Context context) {
        Index.METRIC.check(metric);
        rows.requireFinite(context);
        Frame frame = metric == Metric.EUCLIDEAN ? Frame.of(rows, context) : Frame.atZero(rows, context);
        return new SearchSpace(rows, metric, frame, context);
    }

    /** Throws unless the data could be placed in this space. */
    void requireUsable(Matrix data, Context context) {
        data.requireUsable(rows.columns(), context);
        double magnitude = data.largestMagnitude(context);
        if (metric != Metric.COSINE && magnitude * frame.scale() > FURTHEST) {
            throw InvalidInputException.of(
                    "a value of %s dwarfs the rows that are searched", Words.number(magnitude, 3));
        }
    }

    /** Returns whether places are too coarse to rank rows by. */
    boolean isBlurred() {
        return blurred;
    }

    Matrix rows() {
        return rows;
    }

    Metric metric() {
        return metric;
    }

    Frame frame() {
        return frame;
    }

    /** Returns the number of coordinates of a place. */
    int width() {
        return rows.columns() + (metric == Metric.EUCLIDEAN ? 0 : 1);
    }

    /** Fills a tile with the places of a run of picked rows. */
    Tile placeRows(int[] picks, int from, int to, Tile scratch) {
        for (int i = from; i < to; i++) {
            Tile place = scratch.rowRange(i - from, i - from + 1);
            if (metric == Metric.EUCLIDEAN) {
                frame.pack(rows, picks[i], place);
            } else {
                double length = lengths[picks[i]];
                double divisor = metric == Metric.COSINE ? length : longest;
                divide(rows.row(picks[i]), divisor, place);
                place.set(
                        0, rows.columns(), divisor == 0 ? 1 : (float) Math.sqrt(1 - Doubles.square(length / divisor)));
            }
        }
        return scratch.rowRange(0, to - from);
    }

    /** Returns the places of a range of queries that crosses no multiple of {@link Matrix#ALIGNMENT}. */
    Tile placeQueries(Matrix queries, int from, int to, Tile scratch) {
        if (metric == Metric.EUCLIDEAN) {
            return frame.tile(queries, from, to, scratch);
        }
        for (int query = from; query < to; query++) {
            double[] cells = queries.row(query);
            divide(cells, length(cells), scratch.rowRange(query - from, query - from + 1));
            scratch.set(query - from, cells.length, 0);
        }
        return scratch.rowRange(0, to - from);
    }

    /** Returns the places of the picked rows. */
    FloatMatrix rowPlaces(int[] picks, Context context) {
        FloatMatrix places = FloatMatrix.zeros(picks.length, width(), context);
        Blocks.of(picks.length, Matrix.ALIGNMENT)
                .forEach(context, (from, to) -> placeRows(picks, from, to, places.tile(from, to)));
        return places;
    }

    FloatMatrix queryPlaces(Matrix queries, Context context) {
        if (metric == Metric.EUCLIDEAN) {
            return frame.dense(queries, context);
        }
        FloatMatrix places = FloatMatrix.zeros(queries.rows(), width(), context);
        Blocks.of(queries.rows(), Matrix.ALIGNMENT)
                .forEach(context, (from, to) -> placeQueries(queries, from, to, places.tile(from, to)));
        return places;
    }

    private static void divide(double[] cells, double divisor, Tile place) {
        double factor = divisor == 0 ? 0 : 1 / divisor;
        for (int column = 0; column < cells.length; column++) {
            place.set(0, column, (float) (cells[column] * factor));
        }
    }

    private static double length(double[] cells) {
        return Math.sqrt(Doubles.dot(cells, cells));
    }

    /** Returns what a distance is divided by to keep it in the range of float32. */
    double unit() {
        return switch (metric) {
            case EUCLIDEAN -> 1 / frame.scale();
            case COSINE -> 1;
            default -> 1 / Doubles.square(frame.scale());
        };
    }

    /** Returns a query's distance to any row, from the two as they were given. It is for one thread. */
    IntToDoubleFunction distancesFrom(Matrix queries, int query, Context context) {
        if (!(queries instanceof FloatMatrix ours
                && rows instanceof FloatMatrix theirs
                && frame.scale() == 1
                && Frame.scaleFor(queries.largestMagnitude(context)) == 1)) {
            return distancesInDouble(queries.row(query));
        }
        float[] cells = ours.block(query);
        int from = ours.offset(query);
        int columns = rows.columns();
        if (metric == Metric.EUCLIDEAN) {
            return row ->
                    Math.sqrt(VECTORS.squaredDistance(cells, from, theirs.block(row), theirs.offset(row), columns));
        }
        if (metric == Metric.INNER_PRODUCT) {
            return row -> 0 - VECTORS.dot(cells, from, theirs.block(row), theirs.offset(row), columns);
        }
        double[] point = queries.row(query);
        double length = length(point);
        IntToDoubleFunction precise = distancesInDouble(point);
        return row -> {
            double product = VECTORS.dot(cells, from, theirs.block(row), theirs.offset(row), columns);
            double distance = 1 - product / (length * lengths[row]);
            return distance > NEARLY_PARALLEL && Math.abs(product) > 1e-20 ? distance : precise.applyAsDouble(row);
        };
    }

    private IntToDoubleFunction distancesInDouble(double[] point) {
        double[] cells = new double[point.length];
        double length = length(point);
        return row -> {
            rows.copyRow(row, cells);
            return switch (metric) {
                case EUCLIDEAN -> Math.sqrt(Doubles.squaredDistance(point, cells));
                case COSINE -> cosineDistance(point, length, cells, lengths[row]);
                default -> 0 - Doubles.dot(point, cells);
            };
        };
    }

    private static double cosineDistance(double[] a, double aLength, double[] b, double bLength) {
        if (aLength == 0 || bLength == 0) {
            return 1;
        }
        double aFactor = 1 / aLength;
        double bFactor = 1 / bLength;
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += Doubles.square(a[i] * aFactor - b[i] * bFactor);
        }
        return sum / 2;
    }
}
