package io.latent.kernels;

/**
 * One vector against any number of rows that lie anywhere in a table of factors. A chunk of the vector stays in
 * registers while the rows pass, so a row's width must be {@link #padded}.
 */
public interface FactorKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    FactorKernels FACTORS = Backend.SIMD ? new SimdFactors() : new ScalarFactors();

    /** Rounds a row's width up to whole chunks. */
    static int padded(int width) {
        int chunk = 2 * Panels.WIDTH;
        return (width + chunk - 1) / chunk * chunk;
    }

    /** Returns scratch space for {@link #dots}. */
    static float[] newLanes() {
        return new float[32 * Panels.WIDTH];
    }

    /** Writes the vector's dot products with the rows of the table that start at the first so many offsets. */
    void dots(float[] vector, float[] table, int[] offsets, int count, float[] lanes, float[] dots);

    /** Adds those rows to the vector, each times its gain. */
    void addCombination(float[] vector, float[] table, int[] offsets, int count, float[] gains);
}
