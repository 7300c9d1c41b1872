package io.latent.kernels;

/** Loops over runs of float32. Each run is an array and an offset; the common length comes last. */
public interface VectorKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    VectorKernels VECTORS = Backend.SIMD ? new SimdVectors() : new ScalarVectors();

    float dot(float[] a, int aFrom, float[] b, int bFrom, int length);

    /** Returns the squared Euclidean distance, from differences, so that it does not cancel. */
    float squaredDistance(float[] a, int aFrom, float[] b, int bFrom, int length);

    float sum(float[] a, int from, int length);

    /** Returns the largest absolute value: NaN if there is one, and 0 for an empty run. */
    float largestMagnitude(float[] a, int from, int length);

    /** Adds {@code factor * source} to the target. */
    void addScaled(float factor, float[] source, int from, float[] target, int at, int length);

    /** Sets the target to {@code (source - origin) * factor}. The origin starts at its array's first cell. */
    void shiftAndScale(float[] source, int from, float[] origin, float factor, float[] target, int at, int length);

    /** Replaces each x by e^x, within 3e-7 relative. Below -87 it gives 0, never a slow subnormal. */
    void exp(float[] values, int from, int length);

    /** Replaces each x by its natural logarithm, within 3e-7 relative. */
    void log(float[] values, int from, int length);
}
