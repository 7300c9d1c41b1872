package io.latent.kernels;

/** Plain loops. Reductions keep several sums, since one would wait on each addition. */
final class ScalarVectors implements VectorKernels {
    static final float SMALLEST_EXPONENT = -87;

    @Override
    public float dot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            s0 += a[aFrom + i] * b[bFrom + i];
            s1 += a[aFrom + i + 1] * b[bFrom + i + 1];
            s2 += a[aFrom + i + 2] * b[bFrom + i + 2];
            s3 += a[aFrom + i + 3] * b[bFrom + i + 3];
        }
        for (; i < length; i++) {
            s0 += a[aFrom + i] * b[bFrom + i];
        }
        return s0 + s1 + (s2 + s3);
    }

    @Override
    public float squaredDistance(float[] a, int aFrom, float[] b, int bFrom, int length) {
        float even = 0;
        float odd = 0;
        int i = 0;
        for (; i < length - 1; i += 2) {
            even += square(a[aFrom + i] - b[bFrom + i]);
            odd += square(a[aFrom + i + 1] - b[bFrom + i + 1]);
        }
        return even + odd + (i < length ? square(a[aFrom + i] - b[bFrom + i]) : 0);
    }

    private static float square(float x) {
        return x * x;
    }

    @Override
    public float sum(float[] a, int from, int length) {
        float even = 0;
        float odd = 0;
        int i = 0;
        for (; i < length - 1; i += 2) {
            even += a[from + i];
            odd += a[from + i + 1];
        }
        return even + odd + (i < length ? a[from + i] : 0);
    }

    @Override
    public float largestMagnitude(float[] a, int from, int length) {
        // Without their signs, floats are ordered as their bits are, with NaN on top.
        int largest = 0;
        for (int i = 0; i < length; i++) {
            largest = Math.max(largest, Float.floatToRawIntBits(a[from + i]) & Integer.MAX_VALUE);
        }
        return Float.intBitsToFloat(largest);
    }

    @Override
    public void addScaled(float factor, float[] source, int from, float[] target, int at, int length) {
        for (int i = 0; i < length; i++) {
            target[at + i] += factor * source[from + i];
        }
    }

    @Override
    public void shiftAndScale(
            float[] source, int from, float[] origin, float factor, float[] target, int at, int length) {
        for (int i = 0; i < length; i++) {
            target[at + i] = (source[from + i] - origin[i]) * factor;
        }
    }

    @Override
    public void exp(float[] values, int from, int length) {
        for (int i = from; i < from + length; i++) {
            values[i] = values[i] < SMALLEST_EXPONENT ? 0 : (float) Math.exp(values[i]);
        }
    }

    @Override
    public void log(float[] values, int from, int length) {
        for (int i = from; i < from + length; i++) {
            values[i] = (float) Math.log(values[i]);
        }
    }
}
