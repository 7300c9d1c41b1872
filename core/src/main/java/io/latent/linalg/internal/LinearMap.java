package io.latent.linalg.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.kernels.Panels;
import io.latent.kernels.Rows;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * The map {@code y = W (x - origin) + offset} on rows. The product is float32; the origin and the offset are applied in
 * double. Sparse rows stay sparse until the product. Immutable.
 */
public final class LinearMap {
    private static final int TILE_ROWS = 128;
    // A term this many times the detail that it is added to takes six bits of that detail in float32.
    private static final double TOO_FAR = 64;

    private final double[] origin;
    private final double[] offset;
    private final double[] sparseOffset;
    private final double weightScale;
    // The most that the weights can multiply a row's largest cell by.
    private final double reach;
    private final Panels weights;
    private final Frame usualFrame;

    /** Takes W as one row for each output. */
    public LinearMap(double[] origin, double[][] rows, double[] offset) {
        this.origin = origin.clone();
        this.offset = offset.clone();
        double largestSum = 0;
        for (double[] row : rows) {
            largestSum = Math.max(largestSum, Doubles.sumOfMagnitudes(row));
        }
        reach = largestSum;
        Frame weightFrame = Frame.around(new double[origin.length], reach);
        weightScale = weightFrame.scale();
        weights = Panels.ofTransposed(weightFrame.pack(rows));
        sparseOffset = offsetFromZero(origin, rows, offset);
        usualFrame = Frame.around(origin, 1);
    }

    private LinearMap(double[] origin, Tile columns, double[] offset, double reach) {
        this.origin = origin.clone();
        this.offset = offset;
        this.reach = reach;
        weightScale = 1;
        weights = Panels.of(columns);
        sparseOffset = new double[offset.length];
        usualFrame = Frame.around(origin, 1);
    }

    /** Returns the map {@code x R}, worked out about an origin amid the data. R's cells must be of ordinary size. */
    public static LinearMap about(double[] origin, Matrix weights) {
        Tile columns = Tile.zeros(weights.rows(), weights.columns());
        double[] offset = new double[weights.columns()];
        Frame.around(new double[offset.length], 1).pack(weights, 0, columns);
        for (int row = 0; row < origin.length; row++) {
            if (origin[row] != 0) {
                Doubles.addScaled(origin[row], weights.row(row), offset);
            }
        }
        // With no reach, any offset keeps the result in double, where the rows' detail survives beside it.
        return new LinearMap(origin, columns, offset, 0);
    }

    /**
     * Returns the map {@code W (x - mean)} for data whose least variance of interest is given. A mean that is small
     * beside that comes off after the product, which spares a pass over each row.
     */
    public static LinearMap centring(double[] mean, double[][] rows, double leastVariance) {
        double[] none = new double[rows.length];
        return Doubles.dot(mean, mean) < TOO_FAR * TOO_FAR * leastVariance
                ? new LinearMap(new double[mean.length], rows, offsetFromZero(mean, rows, none))
                : new LinearMap(mean, rows, none);
    }

    private static double[] offsetFromZero(double[] origin, double[][] rows, double[] offset) {
        double[] moved = new double[rows.length];
        Arrays.setAll(moved, output -> offset[output] - Doubles.dot(rows[output], origin));
        return moved;
    }

    /** Returns the mapped rows: float32, unless they are too large, too small or too far from zero for it. */
    public DenseMatrix apply(Matrix data, Context context) {
        data.requireUsable(origin.length, context);
        double magnitude = Math.max(data.largestMagnitude(context), Doubles.largestMagnitude(origin));
        Pass pass = new Pass(data, magnitude, context);
        boolean fitsFloat = pass.unit == 1 && Doubles.largestMagnitude(offset) <= TOO_FAR * reach * magnitude;
        return fitsFloat ? pass.toFloats() : pass.toDoubles();
    }

    private final class Pass {
        final double unit;
        private final Matrix source;
        private final Frame frame;
        private final double[] shift;
        private final Context context;

        Pass(Matrix data, double magnitude, Context context) {
            this.context = context;
            if (data instanceof SparseMatrix) {
                frame = Frame.around(new double[origin.length], magnitude);
                source = frame.apply(data, context);
                shift = sparseOffset;
            } else {
                frame = Frame.scaleFor(magnitude) == 1 ? usualFrame : Frame.around(origin, magnitude);
                source = data;
                shift = offset;
            }
            unit = 1 / (frame.scale() * weightScale);
        }

        FloatMatrix toFloats() {
            FloatMatrix result = FloatMatrix.zeros(source.rows(), shift.length, context);
            float[] shifts = Tiles.of(new double[][] {shift}).data();
            forEachTile((scratch, from, to) -> {
                Tile products = result.tile(from, to);
                weights.multiplyAdd(rows(from, to, scratch), products);
                for (int row = 0; row < products.rows(); row++) {
                    VECTORS.addScaled(1, shifts, 0, products.data(), products.start(row), shifts.length);
                }
            });
            return result;
        }

        DoubleMatrix toDoubles() {
            DoubleMatrix result = DoubleMatrix.zeros(source.rows(), shift.length, context);
            forEachTile((scratch, from, to) -> {
                Tile products = Tiles.times(rows(from, to, scratch), weights);
                for (int row = from; row < to; row++) {
                    for (int output = 0; output < shift.length; output++) {
                        result.set(row, output, products.get(row - from, output) * unit + shift[output]);
                    }
                }
            });
            return result;
        }

        private void forEachTile(Blocks.StatefulTask<Tile> task) {
            int height = source instanceof SparseMatrix ? 0 : Math.min(TILE_ROWS, source.rows());
            Blocks.of(source.rows(), TILE_ROWS).forEach(context, () -> Tile.zeros(height, origin.length), task);
        }

        private Rows rows(int from, int to, Tile scratch) {
            return source instanceof SparseMatrix sparse
                    ? sparse.tile(from, to)
                    : frame.tile(source, from, to, scratch);
        }
    }
}
