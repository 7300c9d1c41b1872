package io.latent.kernels;

/**
 * The recursions of a hidden Markov model, in double. One recursion waits on itself at every step, so {@link #LANES} of
 * them go in lockstep. A row is one step of them all: a cell for each lane of the first state, then of the second, and so on.
 */
public interface ChainKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    ChainKernels CHAINS = Backend.SIMD && Lanes.bits() >= 256 ? new SimdChains() : new ScalarChains();

    int LANES = 8;
    int STRIP = 4;

    /** {@link #toShares} treats anything lower as this. */
    double LEAST_LOG = -160;

    /**
     * What the recursions keep of each step. Evidence and forward have a cell for each state and lane, and the rest one
     * for each lane.
     *
     * @param evidence each state's likelihood as a share of the largest
     * @param peaks the log of that largest
     * @param forward the chance of each state given the steps so far
     * @param scales what made those chances sum to 1
     * @param counted 1 where the move into the step is to be counted, and 0 elsewhere
     */
    record Rows(int k, double[] evidence, double[] peaks, double[] forward, double[] scales, double[] counted) {
        public static Rows of(int k, int rows) {
            int cells = (rows * k + STRIP) * LANES;
            int steps = rows * LANES;
            return new Rows(
                    k, new double[cells], new double[steps], new double[cells], new double[steps], new double[steps]);
        }

        public int capacity() {
            return peaks.length / LANES;
        }
    }

    /** Returns the number of states, rounded up to whole strips. */
    static int width(int k) {
        return (k + STRIP - 1) / STRIP * STRIP;
    }

    /** Lays out a square matrix, or its transpose, for {@link #multiply}: in strips of columns. */
    static double[][] pack(double[][] matrix, boolean transposed) {
        double[][] strips = new double[width(matrix.length) / STRIP][matrix.length * STRIP];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length; j++) {
                strips[j / STRIP][i * STRIP + j % STRIP] = transposed ? matrix[j][i] : matrix[i][j];
            }
        }
        return strips;
    }

    /** Fills the lanes of so many cells, each lane from its own start in the source. */
    static void interleave(double[] source, int[] starts, int cells, double[] into, int at) {
        int a = starts[0];
        int b = starts[1];
        int c = starts[2];
        int d = starts[3];
        int e = starts[4];
        int f = starts[5];
        int g = starts[6];
        int h = starts[7];
        for (int cell = 0; cell < cells; cell++) {
            int to = at + cell * LANES;
            into[to] = source[a + cell];
            into[to + 1] = source[b + cell];
            into[to + 2] = source[c + cell];
            into[to + 3] = source[d + cell];
            into[to + 4] = source[e + cell];
            into[to + 5] = source[f + cell];
            into[to + 6] = source[g + cell];
            into[to + 7] = source[h + cell];
        }
    }

    /** Copies one lane of a range of cells to the start of an array. */
    static void extract(double[] source, int lane, int from, int to, double[] into) {
        for (int cell = from; cell < to; cell++) {
            into[cell - from] = source[cell * LANES + lane];
        }
    }

    /** Multiplies each lane of a row by a packed matrix. The result has room for whole strips. */
    void multiply(double[][] strips, double[] row, double[] into);

    /** Going forward: multiplies beliefs by a row's evidence, scales them to sum to 1, and keeps them and the scale. */
    void weigh(Rows rows, int row, double[] beliefs);

    /**
     * Going backward: writes beliefs times the forward row to the posteriors, and then multiplies them by the row's
     * evidence and scale. That product, where it is counted, takes the evidence's place.
     */
    void smooth(Rows rows, int row, double[] beliefs, double[] posteriors, int to);

    /**
     * Adds, for a range of smoothed rows after the first, the forward cell of state i in the row before times the evidence
     * of state j. The sum is spread over the lanes of cell {@code i * width + j}.
     */
    void addMoves(Rows rows, int from, int to, double[] sums);

    /** Adds each of some plain rows of k cells to the row of the sums that is one past its code. */
    void tally(double[] rows, int k, int[] codes, int from, int to, double[] sums);

    /** Turns a range of rows of evidence from logs into shares, to 11 digits, and fills in their peaks. */
    void toShares(Rows rows, int from, int to);
}
