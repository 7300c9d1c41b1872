package io.latent.kernels;

/**
 * One row against six others that lie anywhere in a table of embeddings. The row is loaded once for all six, and a length
 * must be a multiple of {@link #padded}'s step.
 */
public interface EmbeddingKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    EmbeddingKernels EMBEDDINGS = Backend.SIMD ? new SimdEmbeddings() : new ScalarEmbeddings();

    /** How many other rows a call takes. Repeat a row, with no gain, to take fewer. */
    int GROUP = 6;

    /** Rounds a row's length up to whole vectors. */
    static int padded(int length) {
        int step = Panels.WIDTH / 2;
        return (length + step - 1) / step * step;
    }

    /**
     * Writes the row's dot products with the six rows of the table that start at the given offsets.
     *
     * @param lanes scratch space of {@code GROUP * Panels.WIDTH} cells
     */
    void dots(float[] row, int from, float[] table, int[] offsets, int length, float[] lanes, float[] dots, int at);

    /** Adds the six rows to the row, each times its gain. The gains lie a step apart. */
    void addCombination(
            float[] row, int at, float[] table, int[] offsets, int length, float[] gains, int first, int step);
}
