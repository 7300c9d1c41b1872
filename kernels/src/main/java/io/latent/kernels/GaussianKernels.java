package io.latent.kernels;

/**
 * The loops of Gaussian densities and their moments. Rows come transposed, so that a vector holds one column of several
 * rows: cell (row, column) is at {@code column * STRIDE + row}. A count of rows is a whole number of panels.
 */
public interface GaussianKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    GaussianKernels GAUSSIANS = Backend.SIMD ? new SimdGaussians() : new ScalarGaussians();

    /** The most rows at a time. */
    int ROWS = 256;

    /** Not a power of two, or all columns would compete for the same lines of the cache. */
    int STRIDE = ROWS + 16;

    /** The rows of a triangular matrix that are packed together. */
    int BAND = 4;

    /**
     * Sets each row's result to |W (x - mean)|^2, for a lower triangular W.
     *
     * @param triangle W as {@link #packTriangle} gives it
     * @param scratch room for a panel of rows
     */
    void whitenedSquares(float[] cells, int rows, float[] mean, float[] triangle, float[] scratch, float[] results);

    /** Sets each row's result to the sum of the squares of factor * (x - mean). */
    void scaledSquares(float[] cells, int rows, float[] mean, float[] factors, float[] results);

    /**
     * Adds each column's weighted sums of x - mean and of its square, to the first and the second moments.
     *
     * @param scratch room for a row of a panel
     */
    void addMoments(
            float[] cells, int rows, float[] mean, float[] weights, float[] scratch, double[] first, double[] second);

    /** Packs a square, row-major, lower triangular matrix: band by band, and column by column up to the diagonal. */
    static float[] packTriangle(double[] matrix, int size, double factor) {
        int bands = (size + BAND - 1) / BAND;
        float[] triangle = new float[BAND * BAND * bands * (bands + 1) / 2];
        for (int row = 0; row < size; row++) {
            int band = row / BAND;
            int from = BAND * BAND * band * (band + 1) / 2 + row % BAND;
            for (int column = 0; column <= row; column++) {
                triangle[from + BAND * column] = (float) (matrix[row * size + column] * factor);
            }
        }
        return triangle;
    }
}
