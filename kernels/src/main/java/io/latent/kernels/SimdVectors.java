package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;
import static io.latent.kernels.Lanes.INTS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** Whole vectors here, and the remainder in the scalar form: masks are slow on AVX2. */
final class SimdVectors implements VectorKernels {
    private static final ScalarVectors TAIL = new ScalarVectors();

    // Adding 1.5 * 2^23 rounds a float to an integer, and leaves that integer in its low bits.
    private static final float ROUNDER = 0x1.8p23f;
    private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);
    // ln 2 in two parts. The first has few bits, so its products with an exponent are exact.
    private static final float LN2_HIGH = 0x1.62p-1f;
    private static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);
    private static final float LOG2_E = (float) (1 / Math.log(2));
    private static final float LARGEST_EXPONENT = 88.72283f;
    private static final int SQRT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));
    private static final int MANTISSA_BITS = 23;

    /** Returns how much of a sum to do in pairs of vectors: none of a short one, where adding up the lanes costs more. */
    private static int wholePairs(int length) {
        return length < 4 * COUNT ? 0 : length & -(2 * COUNT);
    }

    @Override
    public float dot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        int whole = wholePairs(length);
        float tail = TAIL.dot(a, aFrom + whole, b, bFrom + whole, length - whole);
        return whole == 0 ? tail : wholeDot(a, aFrom, b, bFrom, whole) + tail;
    }

    private static float wholeDot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        FloatVector even = FloatVector.zero(FLOATS);
        FloatVector odd = FloatVector.zero(FLOATS);
        for (int i = 0; i < length; i += 2 * COUNT) {
            even = FloatVector.fromArray(FLOATS, a, aFrom + i).fma(FloatVector.fromArray(FLOATS, b, bFrom + i), even);
            odd = FloatVector.fromArray(FLOATS, a, aFrom + i + COUNT)
                    .fma(FloatVector.fromArray(FLOATS, b, bFrom + i + COUNT), odd);
        }
        return Lanes.sum(even.add(odd).toArray());
    }

    @Override
    public float squaredDistance(float[] a, int aFrom, float[] b, int bFrom, int length) {
        int whole = wholePairs(length);
        float tail = TAIL.squaredDistance(a, aFrom + whole, b, bFrom + whole, length - whole);
        return whole == 0 ? tail : wholeSquaredDistance(a, aFrom, b, bFrom, whole) + tail;
    }

    private static float wholeSquaredDistance(float[] a, int aFrom, float[] b, int bFrom, int length) {
        FloatVector even = FloatVector.zero(FLOATS);
        FloatVector odd = FloatVector.zero(FLOATS);
        for (int i = 0; i < length; i += 2 * COUNT) {
            FloatVector gap =
                    FloatVector.fromArray(FLOATS, a, aFrom + i).sub(FloatVector.fromArray(FLOATS, b, bFrom + i));
            even = gap.fma(gap, even);
            gap = FloatVector.fromArray(FLOATS, a, aFrom + i + COUNT)
                    .sub(FloatVector.fromArray(FLOATS, b, bFrom + i + COUNT));
            odd = gap.fma(gap, odd);
        }
        return Lanes.sum(even.add(odd).toArray());
    }

    @Override
    public float sum(float[] a, int from, int length) {
        int whole = length & -COUNT;
        FloatVector sums = FloatVector.zero(FLOATS);
        for (int i = 0; i < whole; i += COUNT) {
            sums = FloatVector.fromArray(FLOATS, a, from + i).add(sums);
        }
        return Lanes.sum(sums.toArray()) + TAIL.sum(a, from + whole, length - whole);
    }

    @Override
    public float largestMagnitude(float[] a, int from, int length) {
        int whole = length & -COUNT;
        IntVector largest = IntVector.zero(INTS);
        for (int i = 0; i < whole; i += COUNT) {
            largest = FloatVector.fromArray(FLOATS, a, from + i)
                    .reinterpretAsInts()
                    .and(Integer.MAX_VALUE)
                    .max(largest);
        }
        float head = Float.intBitsToFloat(largest.reduceLanes(VectorOperators.MAX));
        return Math.max(head, TAIL.largestMagnitude(a, from + whole, length - whole));
    }

    @Override
    public void addScaled(float factor, float[] source, int from, float[] target, int at, int length) {
        int whole = length & -COUNT;
        FloatVector factors = FloatVector.broadcast(FLOATS, factor);
        for (int i = 0; i < whole; i += COUNT) {
            FloatVector.fromArray(FLOATS, source, from + i)
                    .fma(factors, FloatVector.fromArray(FLOATS, target, at + i))
                    .intoArray(target, at + i);
        }
        TAIL.addScaled(factor, source, from + whole, target, at + whole, length - whole);
    }

    @Override
    public void shiftAndScale(
            float[] source, int from, float[] origin, float factor, float[] target, int at, int length) {
        int i = 0;
        for (; i < (length & -COUNT); i += COUNT) {
            FloatVector.fromArray(FLOATS, source, from + i)
                    .sub(FloatVector.fromArray(FLOATS, origin, i))
                    .mul(factor)
                    .intoArray(target, at + i);
        }
        for (; i < length; i++) {
            target[at + i] = (source[from + i] - origin[i]) * factor;
        }
    }

    @Override
    public void exp(float[] values, int from, int length) {
        int whole = length & -COUNT;
        for (int i = 0; i < whole; i += COUNT) {
            expAt(values, from + i);
        }
        TAIL.exp(values, from + whole, length - whole);
    }

    /** Writes x as n ln 2 + r, so that e^x is 2^n times a polynomial in r, fitted by least squares. */
    private static void expAt(float[] values, int at) {
        FloatVector x = FloatVector.fromArray(FLOATS, values, at);
        FloatVector rounded = x.fma(LOG2_E, ROUNDER);
        FloatVector n = rounded.sub(ROUNDER);
        FloatVector r = n.fma(FloatVector.broadcast(FLOATS, -LN2_HIGH), x);
        r = n.fma(FloatVector.broadcast(FLOATS, -LN2_LOW), r);
        FloatVector one = FloatVector.broadcast(FLOATS, 1f);
        FloatVector series = r.fma(0.0013751409f, 0.0083689215f)
                .fma(r, FloatVector.broadcast(FLOATS, 0.041669533f))
                .fma(r, FloatVector.broadcast(FLOATS, 0.16666518f))
                .fma(r, FloatVector.broadcast(FLOATS, 0.49999988f))
                .fma(r, one)
                .fma(r, one);
        series.reinterpretAsInts()
                .add(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, MANTISSA_BITS))
                .reinterpretAsFloats()
                .blend(0f, x.compare(VectorOperators.LT, ScalarVectors.SMALLEST_EXPONENT))
                .blend(Float.POSITIVE_INFINITY, x.compare(VectorOperators.GT, LARGEST_EXPONENT))
                .blend(x, x.compare(VectorOperators.NE, x))
                .intoArray(values, at);
    }

    @Override
    public void log(float[] values, int from, int length) {
        int whole = length & -COUNT;
        for (int i = 0; i < whole; i += COUNT) {
            if (allPositiveAndNormal(values, from + i)) {
                logAt(values, from + i);
            } else {
                TAIL.log(values, from + i, COUNT);
            }
        }
        TAIL.log(values, from + whole, length - whole);
    }

    private static boolean allPositiveAndNormal(float[] values, int at) {
        FloatVector x = FloatVector.fromArray(FLOATS, values, at);
        return x.compare(VectorOperators.GE, Float.MIN_NORMAL)
                .and(x.compare(VectorOperators.LE, Float.MAX_VALUE))
                .allTrue();
    }

    /** Writes x as 2^n m with m near 1, so that ln x is n ln 2 + 2 artanh((m - 1) / (m + 1)). */
    private static void logAt(float[] values, int at) {
        IntVector bits = FloatVector.fromArray(FLOATS, values, at).reinterpretAsInts();
        IntVector exponent = bits.sub(SQRT_HALF_BITS).lanewise(VectorOperators.ASHR, MANTISSA_BITS);
        FloatVector m =
                bits.sub(exponent.lanewise(VectorOperators.LSHL, MANTISSA_BITS)).reinterpretAsFloats();
        FloatVector n = exponent.add(ROUNDER_BITS).reinterpretAsFloats().sub(ROUNDER);
        FloatVector s = m.sub(1f).div(m.add(1f));
        FloatVector square = s.mul(s);
        FloatVector series = square.fma(2f / 9, 2f / 7)
                .fma(square, FloatVector.broadcast(FLOATS, 2f / 5))
                .fma(square, FloatVector.broadcast(FLOATS, 2f / 3))
                .fma(square, FloatVector.broadcast(FLOATS, 2f));
        n.fma(FloatVector.broadcast(FLOATS, LN2_HIGH), series.fma(s, n.mul(LN2_LOW)))
                .intoArray(values, at);
    }
}
