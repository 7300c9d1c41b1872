package io.latent.kernels;

/**
 * The recursions of a hidden Markov model, in double, with vectors across its states. A step is a row of {@code width}
 * cells, which is the number of states rounded up to {@link #TILE}.
 */
public interface ChainKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    ChainKernels CHAINS = Backend.SIMD && Lanes.bits() >= 256 ? new SimdChains() : new ScalarChains();

    int TILE = 8;

    /** {@link #exp} treats anything lower as this. */
    double LEAST_LOG = -160;

    static int width(int states) {
        return (states + TILE - 1) / TILE * TILE;
    }

    /** Lays out a square matrix, or its transpose, for {@link #advance}: strips of a tile's columns, row after row. */
    static double[] pack(double[][] matrix, boolean transposed) {
        int width = width(matrix.length);
        double[] packed = new double[width * width];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length; j++) {
                packed[j / TILE * TILE * width + i * TILE + j % TILE] = transposed ? matrix[j][i] : matrix[i][j];
            }
        }
        return packed;
    }

    /**
     * Takes one step. With f the product of the rows of beliefs and evidence at {@code from}, the beliefs at {@code to}
     * become f times the matrix, over the sum of f.
     *
     * @param scratch one row
     * @return the sum of f
     */
    double advance(double[] packed, double[] evidence, double[] beliefs, int from, int to, double[] scratch);

    /** Sets a row of {@code into} to the product of the rows of a and b at {@code from}, and a factor. */
    void multiply(double[] a, double[] b, int from, double factor, double[] into, int at, int width);

    /** Adds the outer product of each row of the left and the same row of the right to a square of sums. */
    void addOuterProducts(double[] left, double[] right, int rows, int width, double[] sums);

    /** Replaces whole tiles of values, none above 0, with their exponentials, to 11 digits. */
    void exp(double[] values, int from, int to);
}
