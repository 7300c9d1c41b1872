package io.latent.distance.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.kernels.DistanceKernels;
import io.latent.kernels.Rows;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/**
 * Rows made ready for distance work: in float32, in a frame, with their squared norms. The rows as they were given stay
 * at hand, to settle in double what float32 leaves in doubt. Immutable.
 */
public final class Points {
    private final Matrix source;
    private final Frame frame;
    private final double[] origin;
    private final Matrix packed;
    private final float[] norms;
    private final float rounding;

    private Points(Matrix source, Frame frame, Context context) {
        this.source = source;
        this.frame = frame;
        origin = frame.origin();
        packed = frame.apply(source, context);
        norms = new float[source.rows()];
        Blocks.of(norms.length, Matrix.ALIGNMENT).forEach(context, this::measure);
        // A sum of d products strays by about sqrt(d) roundings. This allows several times that.
        rounding = (float) ((8 + 2 * Math.sqrt(source.columns())) * 0x1p-24);
    }

    private void measure(int from, int to) {
        Rows tile = tile(from, to);
        for (int row = from; row < to; row++) {
            norms[row] = tile.squaredNorm(row - from);
        }
    }

    public static Points of(Matrix data, Context context) {
        return of(data, Frame.of(data, context), context);
    }

    /** Packs rows in a given frame, whose origin must be zero if they are sparse. */
    public static Points of(Matrix data, Frame frame, Context context) {
        return new Points(data, frame, context);
    }

    /** Returns the given rows, in the same frame. */
    public Points select(int[] picks, Context context) {
        return new Points(source.select(picks), frame, context);
    }

    public int rows() {
        return norms.length;
    }

    public int columns() {
        return origin.length;
    }

    public Matrix source() {
        return source;
    }

    public Frame frame() {
        return frame;
    }

    /** Returns packed rows that cross no multiple of {@link Matrix#ALIGNMENT}. */
    public Rows tile(int from, int to) {
        return packed instanceof FloatMatrix dense ? dense.tile(from, to) : ((SparseMatrix) packed).tile(from, to);
    }

    /** Returns the packed rows' squared norms, not a copy. */
    public float[] norms() {
        return norms;
    }

    /** Returns how far a squared distance from a row, formed from norms and a float32 product, may be from the truth. */
    public float errorOf(int row, float squaredDistance) {
        // The other end lies within the distance of this row, which bounds its norm too.
        return rounding * 3 * norms[row] + (2 * rounding + DistanceKernels.KEY_ERROR) * squaredDistance;
    }

    /**
     * Returns the squared distance from a row to a point, in double and in the data's own units.
     *
     * @param squaredNorm the point's, which lets a sparse row skip its zeros
     */
    public double squaredDistance(int row, double[] point, double squaredNorm) {
        if (source instanceof DenseMatrix dense) {
            return dense.squaredDistance(row, point);
        }
        SparseMatrix sparse = (SparseMatrix) source;
        double stored = 0;
        double covered = 0;
        for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
            double coordinate = point[sparse.index(entry)];
            stored += Doubles.square(sparse.value(entry) - coordinate);
            covered += coordinate * coordinate;
        }
        return stored + Math.max(0, squaredNorm - covered);
    }

    /** Adds {@code weight * (row - origin)} to the sums, in double and in the data's own units. */
    public void addRow(int row, double weight, double[] sums) {
        if (source instanceof DenseMatrix dense) {
            dense.addRow(row, weight, origin, sums);
        } else {
            ((SparseMatrix) source).addRow(row, weight, sums);
        }
    }

    /** Returns a packed row's dot product with a vector in the frame. */
    public float dot(int row, float[] vector) {
        if (packed instanceof FloatMatrix dense) {
            return VECTORS.dot(dense.block(row), dense.offset(row), vector, 0, vector.length);
        }
        SparseMatrix sparse = (SparseMatrix) packed;
        float sum = 0;
        for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
            sum += sparse.value(entry) * vector[sparse.index(entry)];
        }
        return sum;
    }

    /** Adds a multiple of a packed row to a vector in the frame. */
    public void addPacked(int row, float weight, float[] vector, int at) {
        if (packed instanceof FloatMatrix dense) {
            VECTORS.addScaled(weight, dense.block(row), dense.offset(row), vector, at, columns());
            return;
        }
        SparseMatrix sparse = (SparseMatrix) packed;
        for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
            vector[at + sparse.index(entry)] += weight * sparse.value(entry);
        }
    }
}
