package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;
import static io.latent.kernels.Lanes.INTS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

final class SimdDistances implements DistanceKernels {
    private static final int[] COLUMNS = new int[SPAN];

    static {
        for (int column = 0; column < SPAN; column++) {
            COLUMNS[column] = column;
        }
    }

    @Override
    public void twoSmallest(Tile products, float[] rowNorms, float[] columnNorms, int firstColumn, int[] keys) {
        for (int row = 0; row < products.rows(); row++) {
            int from = products.start(row);
            reduceRow(products.data(), from, products.columns(), rowNorms[row], columnNorms, firstColumn, keys, row);
        }
    }

    private static void reduceRow(
            float[] cells, int from, int width, float norm, float[] columnNorms, int firstColumn, int[] keys, int row) {
        IntVector none = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        IntVector smallest = none;
        IntVector next = none;
        for (int column = 0; column < width; column += COUNT) {
            IntVector key = FloatVector.fromArray(FLOATS, cells, from + column)
                    .add(FloatVector.fromArray(FLOATS, columnNorms, firstColumn + column))
                    .add(FloatVector.broadcast(FLOATS, norm))
                    .reinterpretAsInts()
                    .and(IntVector.broadcast(INTS, -SPAN))
                    .or(IntVector.fromArray(INTS, COLUMNS, column));
            next = key.max(smallest).min(next);
            smallest = key.min(smallest);
        }
        int winner = smallest.reduceLanes(VectorOperators.MIN);
        keys[2 * row] = winner;
        keys[2 * row + 1] = smallest.blend(next, smallest.eq(IntVector.broadcast(INTS, winner)))
                .reduceLanes(VectorOperators.MIN);
    }

    @Override
    public void addCappedSums(
            Tile products,
            float[] rowNorms,
            float[] caps,
            float[] weights,
            int firstRow,
            float[] columnNorms,
            float[] totals) {
        for (int row = 0; row < products.rows(); row++) {
            int at = firstRow + row;
            for (int column = 0; column < products.columns(); column += COUNT) {
                int from = products.start(row) + column;
                addCapped(products.data(), from, rowNorms[at], caps[at], weights[at], columnNorms, totals, column);
            }
        }
    }

    private static void addCapped(
            float[] cells, int from, float norm, float cap, float weight, float[] norms, float[] totals, int column) {
        FloatVector.fromArray(FLOATS, cells, from)
                .add(FloatVector.fromArray(FLOATS, norms, column))
                .add(FloatVector.broadcast(FLOATS, norm))
                .min(FloatVector.broadcast(FLOATS, cap))
                .fma(FloatVector.broadcast(FLOATS, weight), FloatVector.fromArray(FLOATS, totals, column))
                .intoArray(totals, column);
    }
}
