package io.latent.linalg.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Memory;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Sums over rows, in a frame: their count, their sum, their squared norms and a block of their outer products. Blocks of
 * rows are summed in float32 and then added in double. Accumulators merge, so threads and machines can share the work.
 */
public final class Moments implements Serializable {
    private static final int TILE_ROWS = 256;
    private static final int STRIP = Math.max(32, Panels.WIDTH);

    private final Frame frame;
    private final transient @Nullable Panels basis;
    private final double[] sum;
    private final double[][] products;
    private double squares;
    private double largestResidual;
    private long count;
    private transient @Nullable Scratch scratch;

    /** Sums x x' if there is no basis, and otherwise (V x) x', where the basis holds V'. */
    private Moments(Frame frame, int columns, @Nullable Panels basis) {
        this.frame = frame;
        this.basis = basis;
        sum = new double[columns];
        products = new double[basis == null ? columns : basis.columns()][columns];
    }

    /** Sums the outer products, for {@link #covariance}. */
    public static Moments of(Matrix data, Frame frame, Context context) {
        requireRoom(data.columns(), context.threads() + 2);
        return sum(data, frame, null, context);
    }

    public static Moments of(SlicedMatrix data, Frame frame, Context context) {
        requireRoom(data.columns(), 2);
        return data.slices().reduce((slice, local) -> of(slice.matrix(), frame, local), Moments::merge, context);
    }

    public static void requireRoom(int columns, int copies) {
        Memory.require(16.0 * columns * columns * copies, "the covariance of " + Words.count(columns, "column"));
    }

    /** Sums only the outer products' image of some vectors, for {@link #covarianceTimes}. */
    static Moments along(Tile vectors, Matrix data, Frame frame, Context context) {
        return sum(data, frame, Panels.ofTransposed(vectors), context);
    }

    private static Moments sum(Matrix data, Frame frame, @Nullable Panels basis, Context context) {
        AtomicLong done = new AtomicLong();
        return Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .inRunsOf(Math.min(16 * data.columns(), data.rows() / 4 + 1))
                .reduce(
                        context,
                        () -> new Moments(frame, data.columns(), basis),
                        (moments, from, to) -> {
                            moments.add(data, from, to);
                            context.progress("covariance", done.addAndGet(to - from), data.rows());
                        },
                        Moments::merge);
    }

    private record Scratch(Tile rows, Tile scores, Tile transposed, Panels panels, Tile products, float[] sum) {}

    private void add(Matrix data, int from, int to) {
        int columns = sum.length;
        if (scratch == null) {
            int height = Math.min(TILE_ROWS, data.rows());
            scratch = new Scratch(
                    Tile.zeros(height, columns),
                    Tile.zeros(basis == null ? 0 : height, products.length),
                    Tile.zeros(products.length, height),
                    Panels.create(),
                    Tile.zeros(products.length, columns),
                    new float[columns]);
        }
        scratch.products.fill(0);
        for (int top = from; top < to; top += TILE_ROWS) {
            Tile rows = frame.tile(data, top, Math.min(to, top + TILE_ROWS), scratch.rows);
            addProducts(rows, scratch);
            addSums(rows, scratch.sum);
        }
        for (int row = 0; row < products.length; row++) {
            int left = basis == null ? row : 0;
            Widening.add(
                    scratch.products.data(), scratch.products.start(row) + left, products[row], left, columns - left);
        }
        count += to - from;
    }

    private void addSums(Tile rows, float[] partial) {
        Arrays.fill(partial, 0);
        for (int row = 0; row < rows.rows(); row++) {
            VECTORS.addScaled(1, rows.data(), rows.start(row), partial, 0, sum.length);
        }
        Widening.add(partial, 0, sum, 0, sum.length);
    }

    private void addProducts(Tile rows, Scratch work) {
        Tile left = work.transposed.columnRange(0, rows.rows());
        if (basis != null) {
            Tile scores = work.scores.rowRange(0, rows.rows());
            basis.multiply(rows, scores);
            addSquares(rows, scores);
            scores.transposeTo(left);
            work.panels.pack(rows).multiplyAdd(left, work.products);
            return;
        }
        // The product is symmetric, so only the strips from the diagonal rightwards are formed.
        work.panels.pack(rows);
        rows.transposeTo(left);
        for (int top = 0; top < sum.length; top += STRIP) {
            int bottom = Math.min(sum.length, top + STRIP);
            Tile strip = work.products.rowRange(top, bottom).columnRange(top, sum.length);
            work.panels.multiplyAdd(left.rowRange(top, bottom), null, top, strip);
        }
    }

    private void addSquares(Tile rows, Tile scores) {
        for (int row = 0; row < rows.rows(); row++) {
            float norm = rows.squaredNorm(row);
            squares += norm;
            largestResidual = Math.max(largestResidual, norm - scores.squaredNorm(row));
        }
    }

    void merge(Moments other) {
        scratch = null;
        count += other.count;
        squares += other.squares;
        largestResidual = Math.max(largestResidual, other.largestResidual);
        Doubles.addScaled(1, other.sum, sum);
        Doubles.addRows(products, other.products);
    }

    /** Returns the mean in the data's own coordinates. */
    public double[] mean() {
        double[] mean = frame.origin();
        Doubles.addScaled(1 / frame.scale() / (double) count, sum, mean);
        return mean;
    }

    /** Returns the largest squared distance of a row from the span of the vectors, if those are orthonormal. */
    double largestResidual() {
        return largestResidual;
    }

    /** Returns the sum of the columns' variances, in the frame, for sums that were taken along vectors. */
    double totalVariance() {
        return Math.max(0, squares - Doubles.dot(sum, sum) / (double) count) / (double) (count - 1);
    }

    /** Returns the sample covariance, in the frame. */
    public double[][] covariance() {
        double[][] covariance = new double[sum.length][sum.length];
        for (int i = 0; i < sum.length; i++) {
            for (int j = i; j < sum.length; j++) {
                covariance[i][j] = (products[i][j] - sum[i] * sum[j] / (double) count) / (double) (count - 1);
                covariance[j][i] = covariance[i][j];
            }
        }
        return covariance;
    }

    /** Returns the vectors that the sums were taken along, times the covariance. */
    Tile covarianceTimes(Tile vectors) {
        double[][] image = new double[products.length][];
        double[][] rows = Tiles.toDoubles(vectors);
        for (int row = 0; row < image.length; row++) {
            double[] centred = products[row].clone();
            Doubles.addScaled(-Doubles.dot(rows[row], sum) / (double) count, sum, centred);
            image[row] = Doubles.scaled(1.0 / (double) (count - 1), centred);
        }
        return Tiles.of(image);
    }
}
