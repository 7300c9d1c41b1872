package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Takes the rows in short runs, which stay in cache from one chunk of four vectors to the next. */
final class SimdFactors implements FactorKernels {
    private static final int RUN = 64;

    @Override
    public void dots(float[] vector, float[] table, int[] offsets, int count, float[] lanes, float[] dots) {
        for (int from = 0; from < count; from += RUN) {
            int to = Math.min(count, from + RUN);
            Arrays.fill(lanes, 0, (to - from) * COUNT, 0);
            for (int column = 0; column < vector.length; column += 4 * COUNT) {
                addProducts(vector, column, table, offsets, from, to, lanes);
            }
            Arrays.fill(dots, from, to, 0);
            for (int lane = 0; lane < COUNT; lane += 4) {
                addLanes(lanes, lane, dots, from, to - from);
            }
        }
    }

    private static void addProducts(
            float[] vector, int column, float[] table, int[] offsets, int from, int to, float[] lanes) {
        FloatVector a = FloatVector.fromArray(FLOATS, vector, column);
        FloatVector b = FloatVector.fromArray(FLOATS, vector, column + COUNT);
        FloatVector c = FloatVector.fromArray(FLOATS, vector, column + 2 * COUNT);
        FloatVector d = FloatVector.fromArray(FLOATS, vector, column + 3 * COUNT);
        for (int row = from; row < to; row++) {
            int at = offsets[row] + column;
            FloatVector sum = FloatVector.fromArray(FLOATS, lanes, (row - from) * COUNT);
            sum = FloatVector.fromArray(FLOATS, table, at).fma(a, sum);
            sum = FloatVector.fromArray(FLOATS, table, at + COUNT).fma(b, sum);
            sum = FloatVector.fromArray(FLOATS, table, at + 2 * COUNT).fma(c, sum);
            FloatVector.fromArray(FLOATS, table, at + 3 * COUNT).fma(d, sum).intoArray(lanes, (row - from) * COUNT);
        }
    }

    /** Adds four lanes of each row to its sum. With the rows innermost, the bounds are checked once. */
    private static void addLanes(float[] lanes, int lane, float[] dots, int from, int count) {
        for (int row = 0; row < count; row++) {
            int at = row * COUNT + lane;
            dots[from + row] += lanes[at] + lanes[at + 1] + (lanes[at + 2] + lanes[at + 3]);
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
