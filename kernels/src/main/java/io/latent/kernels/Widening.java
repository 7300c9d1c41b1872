package io.latent.kernels;

/** Loops that read float32 and work in double, for sums that must not round. They have one form only. */
public final class Widening {
    private Widening() {}

    /** Adds {@code factor * (source - origin)} to the sums. */
    public static void addScaled(double factor, float[] source, int from, double[] origin, double[] sums, int length) {
        for (int i = 0; i < length; i++) {
            sums[i] += factor * (source[from + i] - origin[i]);
        }
    }

    /** Adds the source to the sums. */
    public static void add(float[] source, int from, double[] sums, int at, int length) {
        for (int i = 0; i < length; i++) {
            sums[at + i] += source[from + i];
        }
    }

    public static double squaredDistance(float[] a, int from, double[] b, int length) {
        // Four sums, since one would wait on each addition.
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            s0 += square(a[from + i] - b[i]);
            s1 += square(a[from + i + 1] - b[i + 1]);
            s2 += square(a[from + i + 2] - b[i + 2]);
            s3 += square(a[from + i + 3] - b[i + 3]);
        }
        for (; i < length; i++) {
            s0 += square(a[from + i] - b[i]);
        }
        return s0 + s1 + (s2 + s3);
    }

    private static double square(double x) {
        return x * x;
    }
}
