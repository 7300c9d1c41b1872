package io.latent.hierarchy;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.distance.Distance;
import io.latent.distance.Distances;
import io.latent.distance.Metric;
import io.latent.model.ModelState;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.KeptRows;
import io.latent.search.NeighborGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The distance that a tree is built with. Five of the named ones are the Euclidean distance, or a multiple of its square,
 * once the rows are mapped. Those are "flat", and run on the fast kernels. Immutable.
 */
final class Geometry {
    static final Option<Metric> METRIC = Option.choice(
            "metric", List.copyOf(EnumSet.range(Metric.EUCLIDEAN, Metric.MAHALANOBIS)), "Distance between rows");
    static final Option<Double> POWER =
            Option.positive("power", "Power of the Minkowski distance").byDefault(3.0);

    // Null for a user's own distance.
    private final @Nullable Metric metric;
    // Between mapped rows.
    private final Distance distance;
    // For the Mahalanobis distance: the mean, and then the rows of the whitening matrix.
    private final double[][] whitening;

    /** Rows' nearest fitted rows: the nearest of all, its distance, and the distance to the k-th nearest. */
    record Nearest(int[] rows, double[] distances, double[] reaches) {}

    private Geometry(@Nullable Metric metric, Distance distance, double[][] whitening) {
        this.metric = metric;
        this.distance = distance;
        this.whitening = whitening;
    }

    static Geometry fit(Options options, @Nullable Distance own, Matrix data) {
        if (own != null) {
            return new Geometry(null, own, new double[0][]);
        }
        return named(options, options.get(METRIC) == Metric.MAHALANOBIS ? whitening(data) : new double[0][]);
    }

    private static Geometry named(Options options, double[][] whitening) {
        Metric metric = options.get(METRIC);
        Distance distance = switch (metric) {
            case EUCLIDEAN, MAHALANOBIS -> Distances.EUCLIDEAN;
            case SQUARED -> Distances.SQUARED;
            case MANHATTAN -> Distances.MANHATTAN;
            case CHEBYSHEV -> Distances.CHEBYSHEV;
            case MINKOWSKI -> Distances.minkowski(options.get(POWER));
            case COSINE, CORRELATION ->
                new Distance(OptionType.word(metric), false, (a, b) -> Doubles.squaredDistance(a, b) / 2);
            case HAMMING -> Distances.HAMMING;
            case JACCARD -> Distances.JACCARD;
            case INNER_PRODUCT -> throw new AssertionError("the option refuses it");
        };
        return new Geometry(metric, distance, whitening);
    }

    private static double[][] whitening(Matrix data) {
        int columns = data.columns();
        Memory.require(64.0 * columns * columns, "the covariance of " + Words.count(columns, "column"));
        double[] mean = data.row(0);
        double[][] covariance = new double[columns][columns];
        // Welford's running update, in double, since whitening magnifies the faintest directions.
        for (int row = 1; row < data.rows(); row++) {
            double[] gap = data.row(row);
            Doubles.addScaled(-1, mean, gap);
            Doubles.addScaled(1.0 / (row + 1), gap, mean);
            for (int i = 0; i < columns; i++) {
                Doubles.addScaled(gap[i] * row / (row + 1) / (data.rows() - 1), gap, covariance[i]);
            }
        }
        return Stream.concat(Stream.<double[]>of(mean), Arrays.stream(Distances.whitener(covariance)))
                .toArray(double[][]::new);
    }

    Distance distance() {
        return distance;
    }

    /** Returns whether the distance between mapped rows is Euclidean. */
    boolean isEuclidean() {
        return metric == Metric.EUCLIDEAN || metric == Metric.MAHALANOBIS;
    }

    boolean isFlat() {
        return isEuclidean() || metric == Metric.SQUARED || isAngle();
    }

    private boolean isAngle() {
        return metric == Metric.COSINE || metric == Metric.CORRELATION;
    }

    /** Returns the flat distance of mapped rows that lie a Euclidean distance apart. */
    double ofEuclidean(double length) {
        return isEuclidean() ? length : length * length * (isAngle() ? 0.5 : 1);
    }

    Matrix map(Matrix data, Context context) {
        if (!isAngle() && metric != Metric.MAHALANOBIS) {
            return data;
        }
        DoubleMatrix mapped = DoubleMatrix.zeros(data.rows(), data.columns() + (isAngle() ? 1 : 0), context);
        Blocks.of(data.rows(), Matrix.ALIGNMENT).forEach(context, (from, to) -> {
            for (int row = from; row < to; row++) {
                mapped.setRow(row, map(data.row(row)));
            }
        });
        return mapped;
    }

    private double[] map(double[] row) {
        if (isAngle()) {
            return Distances.direction(metric == Metric.COSINE ? row : Distances.centred(row));
        }
        Doubles.addScaled(-1, whitening[0], row);
        double[] whitened = new double[row.length];
        Arrays.setAll(whitened, i -> Doubles.dot(whitening[i + 1], row));
        return whitened;
    }

    /** Returns the columns of the rows that map to these. */
    int columnsBehind(Matrix mapped) {
        return mapped.columns() - (isAngle() ? 1 : 0);
    }

    /** Finds, exactly, the nearest of the mapped rows to each mapped query. */
    Nearest nearest(Matrix queries, KeptRows rows, int k, Context context) {
        int count = queries.rows();
        Nearest nearest = new Nearest(new int[count], new double[count], new double[count]);
        if (isFlat()) {
            NeighborGraph graph = rows.exactNearest(queries, k, context);
            Arrays.setAll(nearest.rows, query -> graph.neighbor(query, 0));
            Arrays.setAll(nearest.distances, query -> ofEuclidean(graph.distance(query, 0)));
            Arrays.setAll(nearest.reaches, query -> ofEuclidean(graph.distance(query, k - 1)));
        } else {
            Blocks.of(count, 1)
                    .forEach(context, (query, end) -> scan(queries.row(query), rows.rows(), k, nearest, query));
        }
        return nearest;
    }

    private void scan(double[] point, Matrix rows, int k, Nearest nearest, int query) {
        double[] cells = new double[point.length];
        PriorityQueue<Double> kept = new PriorityQueue<>(Comparator.reverseOrder());
        for (int row = 0; row < rows.rows(); row++) {
            rows.copyRow(row, cells);
            double gap = distance.between(point, cells);
            if (row == 0 || gap < nearest.distances[query]) {
                nearest.rows[query] = row;
                nearest.distances[query] = gap;
            }
            if (kept.size() < k || gap < kept.element()) {
                kept.add(gap);
                if (kept.size() > k) {
                    kept.remove();
                }
            }
        }
        nearest.reaches[query] = kept.element();
    }

    /** Stores itself with the mapped rows. */
    void write(ModelState state, Matrix mapped) {
        if (metric == null) {
            throw InvalidInputException.of(
                    "a model file cannot hold the code of the %s distance: keep the dendrogram's linkage matrix instead",
                    distance.name());
        }
        state.put("rows", mapped);
        if (whitening.length > 0) {
            state.put("whitening", Matrix.of(whitening));
        }
    }

    static Matrix readRows(ModelState state) {
        Matrix rows = state.matrix("rows", Matrix.class, ModelState.ANY, ModelState.ANY);
        state.require(rows.rows() > 0 && rows.columns() > 0, "'rows' is empty");
        return rows;
    }

    static Geometry read(Options options, ModelState state, int columns) {
        return named(
                options,
                options.get(METRIC) == Metric.MAHALANOBIS
                        ? state.rows("whitening", columns + 1, columns)
                        : new double[0][]);
    }
}
