package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

/** Takes the rows in short runs, which stay in cache from one chunk of four vectors to the next. */
final class SimdFactors implements FactorKernels {
    private static final int RUN = 64;
    private static final float[] ZEROS = new float[RUN * COUNT];

    @Override
    public void dots(float[] vector, float[] table, int[] offsets, int count, float[] lanes, float[] dots) {
        for (int from = 0; from < count; from += RUN) {
            int to = Math.min(count, from + RUN);
            for (int column = 0; column < vector.length; column += 4 * COUNT) {
                addProducts(vector, column, table, offsets, from, to, column == 0 ? ZEROS : lanes, lanes);
            }
            sumLanes(lanes, dots, from, to - from);
        }
    }

    private static void addProducts(
            float[] vector, int column, float[] table, int[] offsets, int from, int to, float[] before, float[] lanes) {
        FloatVector a = FloatVector.fromArray(FLOATS, vector, column);
        FloatVector b = FloatVector.fromArray(FLOATS, vector, column + COUNT);
        FloatVector c = FloatVector.fromArray(FLOATS, vector, column + 2 * COUNT);
        FloatVector d = FloatVector.fromArray(FLOATS, vector, column + 3 * COUNT);
        for (int row = from; row < to; row++) {
            int at = offsets[row] + column;
            FloatVector sum = FloatVector.fromArray(FLOATS, before, (row - from) * COUNT);
            sum = FloatVector.fromArray(FLOATS, table, at).fma(a, sum);
            sum = FloatVector.fromArray(FLOATS, table, at + COUNT).fma(b, sum);
            sum = FloatVector.fromArray(FLOATS, table, at + 2 * COUNT).fma(c, sum);
            FloatVector.fromArray(FLOATS, table, at + 3 * COUNT).fma(d, sum).intoArray(lanes, (row - from) * COUNT);
        }
    }

    /** The tests of the width are constant, so the loop has no branch and its bounds are checked once. */
    private static void sumLanes(float[] lanes, float[] dots, int from, int count) {
        for (int row = 0; row < count; row++) {
            int at = row * COUNT;
            float sum = lanes[at] + lanes[at + 1] + (lanes[at + 2] + lanes[at + 3]);
            if (COUNT > 4) {
                sum += lanes[at + 4] + lanes[at + 5] + (lanes[at + 6] + lanes[at + 7]);
            }
            if (COUNT > 8) {
                sum += lanes[at + 8] + lanes[at + 9] + (lanes[at + 10] + lanes[at + 11]);
                sum += lanes[at + 12] + lanes[at + 13] + (lanes[at + 14] + lanes[at + 15]);
            }
            dots[from + row] = sum;
        }
    }

    @Override
    public void addCombination(float[] vector, float[] table, int[] offsets, int count, float[] gains) {
        for (int from = 0; from < count; from += RUN) {
            for (int column = 0; column < vector.length; column += 4 * COUNT) {
                addRows(vector, column, table, offsets, from, Math.min(count, from + RUN), gains);
            }
        }
    }

    private static void addRows(
            float[] vector, int column, float[] table, int[] offsets, int from, int to, float[] gains) {
        FloatVector a = FloatVector.fromArray(FLOATS, vector, column);
        FloatVector b = FloatVector.fromArray(FLOATS, vector, column + COUNT);
        FloatVector c = FloatVector.fromArray(FLOATS, vector, column + 2 * COUNT);
        FloatVector d = FloatVector.fromArray(FLOATS, vector, column + 3 * COUNT);
        for (int row = from; row < to; row++) {
            int at = offsets[row] + column;
            FloatVector gain = FloatVector.broadcast(FLOATS, gains[row]);
            a = FloatVector.fromArray(FLOATS, table, at).fma(gain, a);
            b = FloatVector.fromArray(FLOATS, table, at + COUNT).fma(gain, b);
            c = FloatVector.fromArray(FLOATS, table, at + 2 * COUNT).fma(gain, c);
            d = FloatVector.fromArray(FLOATS, table, at + 3 * COUNT).fma(gain, d);
        }
        a.intoArray(vector, column);
        b.intoArray(vector, column + COUNT);
        c.intoArray(vector, column + 2 * COUNT);
        d.intoArray(vector, column + 3 * COUNT);
    }
}
