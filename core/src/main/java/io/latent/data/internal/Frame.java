package io.latent.data.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The coordinates in which a method does its float32 arithmetic: {@code (x - origin) * scale}. The origin comes off in
 * double, so data far from zero keeps its detail, and the scale, a power of two, keeps squares in range.
 */
public final class Frame implements Serializable {
    /** The origin depends on at most so many rows, which are evenly spaced. */
    public static final int ORIGIN_SAMPLE = 31;
    // Nearer to zero than this many spreads, data loses under two bits by staying where it is.
    private static final double NEAR_ZERO = 2;

    private final double[] origin;
    private final double scale;
    private final float[] originHigh;
    private final float[] originLow;
    private final boolean atZero;
    private final boolean originFitsFloat;

    private Frame(double[] origin, double scale) {
        this.origin = origin;
        this.scale = scale;
        originHigh = new float[origin.length];
        originLow = new float[origin.length];
        boolean zero = true;
        boolean fits = true;
        for (int column = 0; column < origin.length; column++) {
            originHigh[column] = (float) origin[column];
            originLow[column] = (float) (origin[column] - originHigh[column]);
            zero &= origin[column] == 0;
            fits &= originLow[column] == 0;
        }
        atZero = zero;
        originFitsFloat = fits;
    }

    /**
     * Returns a frame for a method that does not depend on the origin. Sparse data and float32 data near zero stay where
     * they are, and need no copy. Other data is measured from the median of a few rows, which no outlier can move.
     */
    public static Frame of(Matrix data, Context context) {
        if (data instanceof SparseMatrix || data.rows() == 0) {
            return atZero(data, context);
        }
        double[][] quartiles = quartiles(data);
        double offset = Doubles.dot(quartiles[1], quartiles[1]);
        double spread = Doubles.squaredDistance(quartiles[2], quartiles[0]);
        boolean stays = data instanceof FloatMatrix && offset <= NEAR_ZERO * NEAR_ZERO * spread;
        return stays ? atZero(data, context) : around(quartiles[1], data.largestMagnitude(context));
    }

    /** Returns a frame whose origin is in the midst of every column, for a method that packs its tiles anyway. */
    public static Frame central(Matrix data, Context context) {
        return around(quartiles(data)[1], data.largestMagnitude(context));
    }

    private static double[][] quartiles(Matrix data) {
        double[][] sample =
                data.select(Sampling.evenly(data.rows(), ORIGIN_SAMPLE)).toArray();
        double[][] quartiles = new double[3][data.columns()];
        double[] values = new double[sample.length];
        for (int column = 0; column < data.columns(); column++) {
            for (int row = 0; row < sample.length; row++) {
                values[row] = sample[row][column];
            }
            Arrays.sort(values);
            for (int quartile = 0; quartile < 3; quartile++) {
                quartiles[quartile][column] = values[sample.length * (quartile + 1) / 4];
            }
        }
        return quartiles;
    }

    /** Returns a frame that only scales, for a method that depends on the origin. */
    public static Frame atZero(Matrix data, Context context) {
        return around(new double[data.columns()], data.largestMagnitude(context));
    }

    /** Returns the frame with this origin, for data of about the given largest magnitude. */
    public static Frame around(double[] origin, double largestMagnitude) {
        return new Frame(origin.clone(), scaleFor(largestMagnitude));
    }

    /** Returns a power of two that brings a magnitude to where its fourth power fits float32: 1, if it is there. */
    public static double scaleFor(double magnitude) {
        boolean inRange = magnitude == 0 || (magnitude >= 0x1p-12 && magnitude <= 0x1p20);
        return inRange ? 1 : Math.scalb(1.0, Math.min(10 - Math.getExponent(magnitude), 500));
    }

    /** Returns the frame with the same scale, and its origin at zero. */
    public Frame unshifted() {
        return new Frame(new double[origin.length], scale);
    }

    /** Returns a copy of the origin. */
    public double[] origin() {
        return origin.clone();
    }

    public double scale() {
        return scale;
    }

    /** Returns the whole matrix in this frame, as a {@link FloatMatrix} or a {@link SparseMatrix}: itself, if it is. */
    public Matrix apply(Matrix data, Context context) {
        if (!(data instanceof SparseMatrix sparse) || !atZero) {
            return dense(data, context);
        }
        if (scale == 1) {
            return data;
        }
        float[] values = new float[sparse.entries()];
        for (int entry = 0; entry < values.length; entry++) {
            values[entry] = (float) (sparse.value(entry) * scale);
        }
        return sparse.withValues(values);
    }

    /** Returns the whole matrix in this frame, dense: itself, if it is. */
    public FloatMatrix dense(Matrix data, Context context) {
        if (data instanceof FloatMatrix floats && atZero && scale == 1) {
            return floats;
        }
        FloatMatrix packed = FloatMatrix.zeros(data.rows(), data.columns(), context);
        Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .forEach(context, (from, to) -> pack(data, from, packed.tile(from, to)));
        return packed;
    }

    /**
     * Returns a range of rows in this frame: a window on the data if it is there already, and otherwise packed into the
     * scratch tile. The range must cross no multiple of {@link Matrix#ALIGNMENT}.
     */
    public Tile tile(Matrix data, int from, int to, Tile scratch) {
        if (data instanceof FloatMatrix floats && atZero && scale == 1) {
            return floats.tile(from, to);
        }
        Tile packed = scratch.rowRange(0, to - from);
        pack(data, from, packed);
        return packed;
    }

    /** Fills a tile with the rows from the given one on, in this frame. */
    public void pack(Matrix data, int from, Tile into) {
        float[] cells = into.data();
        int columns = data.columns();
        for (int row = 0; row < into.rows(); row++) {
            int source = from + row;
            int at = into.start(row);
            if (data instanceof FloatMatrix floats && scale == 1) {
                VECTORS.shiftAndScale(floats.block(source), floats.offset(source), originHigh, 1, cells, at, columns);
                if (!originFitsFloat) {
                    VECTORS.shiftAndScale(cells, at, originLow, 1, cells, at, columns);
                }
            } else if (data instanceof DoubleMatrix doubles) {
                pack(doubles.block(source), doubles.offset(source), cells, at);
            } else {
                pack(data.row(source), 0, cells, at);
            }
        }
    }

    /** Moves a run of one column's cells into this frame, as {@link #pack} would. */
    public void enter(int column, float[] cells, int at, int length) {
        if (scale != 1) {
            for (int i = at; i < at + length; i++) {
                cells[i] = (float) ((cells[i] - origin[column]) * scale);
            }
            return;
        }
        float high = originHigh[column];
        float low = originLow[column];
        for (int i = at; i < at + length; i++) {
            cells[i] = cells[i] - high - low;
        }
    }

    /** Returns points, such as a model's centres, in this frame. */
    public Tile pack(double[][] points) {
        Tile tile = Tile.zeros(points.length, origin.length);
        for (int row = 0; row < points.length; row++) {
            pack(points[row], 0, tile.data(), tile.start(row));
        }
        return tile;
    }

    private void pack(double[] values, int from, float[] cells, int at) {
        for (int column = 0; column < origin.length; column++) {
            cells[at + column] = (float) ((values[from + column] - origin[column]) * scale);
        }
    }

    /** Returns a row of a tile in the data's own coordinates. */
    public double[] unpack(Tile tile, int row) {
        double[] point = new double[origin.length];
        for (int column = 0; column < point.length; column++) {
            point[column] = origin[column] + tile.get(row, column) / scale;
        }
        return point;
    }
}
