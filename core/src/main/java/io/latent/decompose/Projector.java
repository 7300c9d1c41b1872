package io.latent.decompose;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.kernels.Panels;
import io.latent.linalg.internal.LinearMap;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Multiplies rows by a matrix that has a row of weights for each of their columns. Immutable. */
final class Projector {
    private static final int SAMPLED_PAIRS = 1000;

    private final Matrix weights;
    private final double[] origin;
    private final Supplier<LinearMap> map;

    /** Takes a point amid the data, about which rows that lie far from zero keep their detail. */
    Projector(Matrix weights, double[] origin) {
        this.weights = weights;
        this.origin = origin;
        map = Lazy.of(() -> {
            requireRoom(weights.columns(), weights.rows());
            return LinearMap.about(origin, weights);
        });
    }

    static void requireRoom(int k, int columns) {
        String job = "a dense projection of " + Words.count(columns, "column") + " to " + Words.count(k, "dimension");
        Memory.require(16.0 * k * columns, job);
        if ((long) Panels.roundUp(k) * columns > Integer.MAX_VALUE - 8) {
            throw InvalidInputException.of("%s has more than 2^31 weights: ask for fewer dimensions", job);
        }
    }

    Matrix weights() {
        return weights;
    }

    double[] origin() {
        return origin;
    }

    DenseMatrix apply(Matrix data, Context context) {
        if (!(data instanceof SparseMatrix rows && weights instanceof SparseMatrix sparse)) {
            return map.get().apply(data, context);
        }
        data.requireUsable(weights.rows(), context);
        int k = weights.columns();
        boolean fitsFloat = Frame.scaleFor(data.largestMagnitude(context)) == 1;
        DenseMatrix result =
                fitsFloat ? FloatMatrix.zeros(data.rows(), k, context) : DoubleMatrix.zeros(data.rows(), k, context);
        Blocks.of(data.rows(), Matrix.ALIGNMENT).forEach(context, () -> new double[k], (sums, from, to) -> {
            for (int row = from; row < to; row++) {
                Arrays.fill(sums, 0);
                for (int entry = rows.start(row); entry < rows.start(row + 1); entry++) {
                    sparse.addRow(rows.index(entry), rows.value(entry), sums);
                }
                result.setRow(row, sums);
            }
        });
        return result;
    }

    /** Returns the share by which the squared distance changes, for a sample of pairs of rows that differ. */
    double[] distortions(Matrix data, SplittableRandom random, Context context) {
        int[] picks = Sampling.uniformly(data.rows(), SAMPLED_PAIRS, random);
        Sampling.shuffle(picks, random);
        Matrix sample = data.select(picks);
        DenseMatrix projected = apply(sample, context);
        return IntStream.range(1, picks.length)
                .mapToDouble(row ->
                        projected.squaredDistance(row, projected.row(row - 1)) / squaredDistance(sample, row, row - 1))
                .filter(Double::isFinite)
                .map(ratio -> Math.abs(ratio - 1))
                .toArray();
    }

    private static double squaredDistance(Matrix rows, int first, int second) {
        if (!(rows instanceof SparseMatrix sparse)) {
            return ((DenseMatrix) rows).squaredDistance(first, rows.row(second));
        }
        return IntStream.concat(
                        IntStream.range(sparse.start(first), sparse.start(first + 1)),
                        IntStream.range(sparse.start(second), sparse.start(second + 1)))
                .map(sparse::index)
                .distinct()
                .mapToDouble(column -> Doubles.square(sparse.get(first, column) - sparse.get(second, column)))
                .sum();
    }
}
