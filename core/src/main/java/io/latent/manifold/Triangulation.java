package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.linalg.internal.Spectrum;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * Places a row by its paths d to the landmarks: {@code y = -1/2 L^(-1/2) V (d^2 - mean d^2)}, for the eigenvalues L and
 * eigenvectors V of classical scaling.
 *
 * @param paths from each landmark to every fitted row, in units
 * @param weights for each axis, the weight of each landmark's squared path
 */
record Triangulation(FloatMatrix paths, double[][] weights, double[] offset, double unit) {
    private static final int CHECKED_ROWS = 200;

    static Triangulation of(Spectrum found, FloatMatrix paths, double[] meanSquares, double unit) {
        double[][] weights = found.signedVectors();
        double[] offset = new double[weights.length];
        for (int axis = 0; axis < weights.length; axis++) {
            double value = found.values()[axis];
            double scale = value > 0 ? -0.5 * unit / Math.sqrt(value) : 0;
            // An exact eigenvector sums to 0. What rounding leaves would be magnified for a row far from all landmarks.
            double mean = Doubles.sum(weights[axis]) / meanSquares.length;
            weights[axis] = Arrays.stream(weights[axis])
                    .map(entry -> scale * (entry - mean))
                    .toArray();
            offset[axis] = -Doubles.dot(weights[axis], meanSquares);
        }
        return new Triangulation(paths, weights, offset, unit);
    }

    DenseMatrix placeAll(Context context) {
        DenseMatrix map = DoubleMatrix.zeros(paths.columns(), weights.length);
        Blocks.of(map.rows(), Matrix.ALIGNMENT).forEach(context, (from, to) -> {
            for (int axis = 0; axis < weights.length; axis++) {
                double[] sums = new double[to - from];
                for (int landmark = 0; landmark < paths.rows(); landmark++) {
                    addSquares(weights[axis][landmark], paths.block(landmark), paths.offset(landmark) + from, sums);
                }
                for (int row = from; row < to; row++) {
                    map.set(row, axis, sums[row - from] + offset[axis]);
                }
            }
        });
        return map;
    }

    private static void addSquares(double weight, float[] lengths, int from, double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * Doubles.square(lengths[from + i]);
        }
    }

    /** Places a new row, whose path to each landmark starts with a step to one of its neighbours. */
    double[] place(int[] neighbors, double[] distances) {
        double[] steps = Doubles.scaled(1 / unit, distances);
        double[] point = offset.clone();
        for (int landmark = 0; landmark < paths.rows(); landmark++) {
            double shortest = Double.POSITIVE_INFINITY;
            for (int j = 0; j < neighbors.length; j++) {
                shortest = Math.min(shortest, steps[j] + paths.get(landmark, neighbors[j]));
            }
            for (int axis = 0; axis < point.length; axis++) {
                point[axis] += weights[axis][landmark] * shortest * shortest;
            }
        }
        return point;
    }

    /** Returns 1 - r^2 between the paths and the distances in the map, from some landmarks to some rows. */
    double residualVariance(DenseMatrix map, int[] landmarks) {
        int[] rows = Sampling.evenly(map.rows(), CHECKED_ROWS);
        int[] sources = Sampling.evenly(landmarks.length, CHECKED_ROWS);
        double[] along = new double[sources.length * rows.length];
        double[] across = new double[along.length];
        for (int i = 0; i < sources.length; i++) {
            double[] source = map.row(landmarks[sources[i]]);
            for (int j = 0; j < rows.length; j++) {
                along[i * rows.length + j] = paths.get(sources[i], rows[j]);
                across[i * rows.length + j] = Math.sqrt(map.squaredDistance(rows[j], source));
            }
        }
        return Math.max(0, 1 - Doubles.square(Doubles.dot(standardised(along), standardised(across))));
    }

    private static double[] standardised(double[] values) {
        double mean = Doubles.sum(values) / values.length;
        Arrays.setAll(values, i -> values[i] - mean);
        return Doubles.normalised(values);
    }

    void write(ModelState state) {
        state.put("paths", paths)
                .put("weights", Matrix.of(weights))
                .put("offset", offset)
                .put("unit", unit);
    }

    static Triangulation read(ModelState state, int rows, int dimensions) {
        FloatMatrix paths = state.matrix("paths", FloatMatrix.class, ModelState.ANY, rows);
        return new Triangulation(
                paths,
                state.rows("weights", dimensions, paths.rows()),
                state.doubles("offset", dimensions),
                state.number("unit"));
    }
}
