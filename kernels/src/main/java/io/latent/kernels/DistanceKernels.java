package io.latent.kernels;

/**
 * Reductions of a tile of squared distances while it is in cache. The tile holds the products -2 x.c, and a distance is
 * its cell plus the squared norms of its row and its column.
 */
public interface DistanceKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    DistanceKernels DISTANCES = Backend.SIMD ? new SimdDistances() : new ScalarDistances();

    /** The most columns that {@link #twoSmallest} takes. */
    int SPAN = 256;

    /** The share of a distance that a key may lose to its column. */
    float KEY_ERROR = SPAN * 0x1p-23f;

    /**
     * Finds each row's two smallest distances, as keys: a distance's bits with its column in the lowest eight. One
     * integer minimum then finds both, where a floating-point minimum and a blend would take six instructions.
     *
     * @param products a whole number of panels wide; pad with columns of infinite norm
     * @param keys receives the smallest of row i at 2i, and the next at 2i + 1
     */
    void twoSmallest(Tile products, float[] rowNorms, float[] columnNorms, int firstColumn, int[] keys);

    /**
     * Adds, to each column's total, the weighted sum over the rows of the distance or the row's cap, whichever is
     * smaller: the inertia if that column were made a centre.
     *
     * @param products a whole number of panels wide
     * @param firstRow the place of the tile's first row in the norms, caps and weights
     */
    void addCappedSums(
            Tile products,
            float[] rowNorms,
            float[] caps,
            float[] weights,
            int firstRow,
            float[] columnNorms,
            float[] totals);

    /**
     * Measures four rows against whole panels of points, from differences, so that nothing cancels.
     *
     * @param starts where each of the four rows starts in its array
     * @param panels laid out as {@link PointPanels} lays them
     * @param width the number of points: whole panels, and at most {@link #SPAN}
     * @param cells receives the squared distances of row i from {@code i * SPAN} on
     */
    void squaredDistances(float[] rows, int[] starts, int depth, float[] panels, int from, int width, float[] cells);

    /** Lists the places, from 0, of the cells that are at most the bound, and counts them. The width is whole panels. */
    int placesWithin(float[] cells, int from, int width, float bound, int[] places);

    /** Divides each of whole panels of cells by the sum of the row's term and its own column's. */
    void divideBySums(float[] cells, int from, int width, float rowTerm, float[] columnTerms, int firstColumn);

    /** Returns the least of a whole number of panels of cells, none of which is negative. */
    float least(float[] cells, int from, int width);

    /**
     * Returns the sum of 2^((origin - cell) * rate) over whole panels of cells, none of which is under the origin. Each
     * term is within 4e-6 relative, or is under 2^-99 and may be given as that.
     */
    float sumOfDecays(float[] cells, int from, int width, float origin, float rate);

    /** Returns a key's column within its tile. */
    static int column(int key) {
        return key & (SPAN - 1);
    }

    /** Returns a key's squared distance, rounded down. */
    static float distance(int key) {
        return Float.intBitsToFloat(Math.max(key, 0) & -SPAN);
    }
}
