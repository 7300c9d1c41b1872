package io.latent.linalg;

/**
 * A matrix A of any shape that is known only by what it does to vectors. One solver calls it, from one thread, with a few
 * vectors at a time: each is a row of the first array, and its image goes in that row of the second, which starts as zeros.
 */
public interface LinearOperator {
    int rows();

    int columns();

    /** Sets each image to A times its vector. */
    void times(float[][] vectors, float[][] images);

    /** Sets each image to the transpose of A times its vector. */
    void transposeTimes(float[][] vectors, float[][] images);
}
