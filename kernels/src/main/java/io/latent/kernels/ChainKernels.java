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

    /** Lays out a square matrix, or its transpose, for {@link #advance}: square tiles, down each strip of columns. */
    static double[][] pack(double[][] matrix, boolean transposed) {
        int strips = width(matrix.length) / TILE;
        double[][] tiles = new double[strips * strips][TILE * TILE];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length; j++) {
                tiles[j / TILE * strips + i / TILE][i % TILE * TILE + j % TILE] =
                        transposed ? matrix[j][i] : matrix[i][j];
            }
        }
        return tiles;
    }

    /**
     * Takes one step. With f the product of the rows of beliefs and evidence at {@code from}, the beliefs at {@code to}
     * become f times the matrix, over the sum of f.
     *
     * @param scratch one row
     * @return the sum of f
     */
    double advance(double[][] tiles, double[] evidence, double[] beliefs, int from, int to, double[] scratch);

    /**
     * Multiplies a strip of a's rows by the same cells of b, and each row by its factor.
     *
     * @param from the strip's first cell
     * @param into receives the rows a tile apart
     */
    void multiply(double[] a, double[] b, int from, int width, double[] factors, int rows, double[] into, int at);

    /** Multiplies a strip of a's rows by rows that are a tile apart, and writes whole tiles a stride apart, in order. */
    void spread(double[] a, int from, int width, double[] strip, int rows, double[] into, int at, int stride);

    /** Adds the outer product of each row of the left strip and the same row of the right to a tile of a square. */
    void addOuterProducts(double[] left, double[] right, int rows, double[] sums, int corner, int width);

    /** Adds each of some rows of k cells to the row of the sums that is one past its code. */
    void tally(double[] rows, int k, int[] codes, int from, int to, double[] sums);

    /**
     * Copies rows of k logs into whole rows, each less its largest, which goes to the peaks. Padding is left at most 0,
     * and so is a row that is all minus infinity.
     *
     * @param logs has room for whole tiles after each row's start
     */
    void lower(double[] logs, int k, int rows, double[] into, int firstRow, double[] peaks);

    /** Replaces whole tiles of values, none above 0, with their exponentials, to 11 digits. */
    void exp(double[] values, int from, int to);
}
