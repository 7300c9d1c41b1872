package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;
import static io.latent.kernels.Lanes.INTS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

final class SimdDistances implements DistanceKernels {
    private static final int[] COLUMNS = new int[SPAN];
    // Adding 1.5 * 2^23 rounds a float to an integer, and leaves that integer in its low bits.
    private static final float ROUNDER = 0x1.8p23f;
    private static final int DEEPEST_BITS = Float.floatToRawIntBits(ScalarDistances.DEEPEST_DECAY);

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

    @Override
    public void squaredDistances(
            float[] rows, int[] starts, int depth, float[] panels, int from, int width, float[] cells) {
        for (int left = 0; left < width; left += 2 * COUNT) {
            measurePanel(rows, starts, depth, panels, from + left * depth, cells, left);
        }
    }

    // Many processors subtract and multiply in separate units, so this runs nearly as fast as a product.
    private static void measurePanel(float[] a, int[] starts, int depth, float[] b, int from, float[] c, int at) {
        int a0 = starts[0];
        int a1 = starts[1];
        int a2 = starts[2];
        int a3 = starts[3];
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c01 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c11 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c21 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c31 = FloatVector.zero(FLOATS);
        for (int p = 0; p < depth; p++) {
            FloatVector b0 = FloatVector.fromArray(FLOATS, b, from + p * 2 * COUNT);
            FloatVector b1 = FloatVector.fromArray(FLOATS, b, from + p * 2 * COUNT + COUNT);
            FloatVector x = FloatVector.broadcast(FLOATS, a[a0 + p]);
            FloatVector gap = x.sub(b0);
            c00 = gap.fma(gap, c00);
            gap = x.sub(b1);
            c01 = gap.fma(gap, c01);
            x = FloatVector.broadcast(FLOATS, a[a1 + p]);
            gap = x.sub(b0);
            c10 = gap.fma(gap, c10);
            gap = x.sub(b1);
            c11 = gap.fma(gap, c11);
            x = FloatVector.broadcast(FLOATS, a[a2 + p]);
            gap = x.sub(b0);
            c20 = gap.fma(gap, c20);
            gap = x.sub(b1);
            c21 = gap.fma(gap, c21);
            x = FloatVector.broadcast(FLOATS, a[a3 + p]);
            gap = x.sub(b0);
            c30 = gap.fma(gap, c30);
            gap = x.sub(b1);
            c31 = gap.fma(gap, c31);
        }
        c00.intoArray(c, at);
        c01.intoArray(c, at + COUNT);
        c10.intoArray(c, at + SPAN);
        c11.intoArray(c, at + SPAN + COUNT);
        c20.intoArray(c, at + 2 * SPAN);
        c21.intoArray(c, at + 2 * SPAN + COUNT);
        c30.intoArray(c, at + 3 * SPAN);
        c31.intoArray(c, at + 3 * SPAN + COUNT);
    }

    @Override
    public int placesWithin(float[] cells, int from, int width, float bound, int[] places) {
        int count = 0;
        FloatVector bounds = FloatVector.broadcast(FLOATS, bound);
        for (int left = 0; left < width; left += COUNT) {
            if (FloatVector.fromArray(FLOATS, cells, from + left)
                    .compare(VectorOperators.LE, bounds)
                    .anyTrue()) {
                count = ScalarDistances.appendWithin(cells, from, left, left + COUNT, bound, places, count);
            }
        }
        return count;
    }

    @Override
    public void divideBySums(float[] cells, int from, int width, float rowTerm, float[] columnTerms, int firstColumn) {
        for (int i = 0; i < width; i += COUNT) {
            FloatVector sums = FloatVector.fromArray(FLOATS, columnTerms, firstColumn + i)
                    .add(FloatVector.broadcast(FLOATS, rowTerm));
            FloatVector.fromArray(FLOATS, cells, from + i).div(sums).intoArray(cells, from + i);
        }
    }

    @Override
    public float least(float[] cells, int from, int width) {
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int i = 0; i < width; i += COUNT) {
            least = FloatVector.fromArray(FLOATS, cells, from + i)
                    .reinterpretAsInts()
                    .min(least);
        }
        return Float.intBitsToFloat(least.reduceLanes(VectorOperators.MIN));
    }

    /** Writes each power as n + r, so that its term is 2^-n times a polynomial in r, through Chebyshev's nodes. */
    @Override
    public float sumOfDecays(float[] cells, int from, int width, float origin, float rate) {
        FloatVector sums = FloatVector.zero(FLOATS);
        FloatVector rounder = FloatVector.broadcast(FLOATS, ROUNDER);
        for (int i = 0; i < width; i += COUNT) {
            FloatVector power = FloatVector.fromArray(FLOATS, cells, from + i)
                    .sub(FloatVector.broadcast(FLOATS, origin))
                    .mul(FloatVector.broadcast(FLOATS, rate))
                    .reinterpretAsInts()
                    .min(IntVector.broadcast(INTS, DEEPEST_BITS))
                    .reinterpretAsFloats();
            FloatVector rounded = power.add(rounder);
            FloatVector r = power.sub(rounded.sub(rounder));
            sums = r.fma(FloatVector.broadcast(FLOATS, 0.009666368f), FloatVector.broadcast(FLOATS, -0.055921976f))
                    .fma(r, FloatVector.broadcast(FLOATS, 0.2402235f))
                    .fma(r, FloatVector.broadcast(FLOATS, -0.693121f))
                    .fma(r, FloatVector.broadcast(FLOATS, 1f))
                    .reinterpretAsInts()
                    .sub(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23))
                    .reinterpretAsFloats()
                    .add(sums);
        }
        return Lanes.sum(sums.toArray());
    }
}
