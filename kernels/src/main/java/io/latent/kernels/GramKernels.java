package io.latent.kernels;

/**
 * Multiplies a thin block of vectors by A'A, from A's rows where they lie. With so few vectors, packing A for {@link
 * Panels} would take as long as the arithmetic.
 */
public interface GramKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    GramKernels GRAMS = Backend.SIMD ? new SimdGrams() : new ScalarGrams();

    /** Adds A'(A V) to the images. Both they and V have a row of {@link Panels#WIDTH} for each column of A. */
    void addImages(Tile a, float[] vectors, float[] images);

    /** Does the same for sparse rows, with the offsets added to each row of A V. */
    void addImages(SparseTile a, float[] vectors, float[] offsets, float[] images);
}
