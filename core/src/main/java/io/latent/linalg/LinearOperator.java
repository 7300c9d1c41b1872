package io.latent.linalg;

import io.latent.kernels.Tile;

/** A matrix A of any shape that is known only by what it does to vectors. One solver calls it, from one thread. */
public interface LinearOperator {
    int rows();

    int columns();

    /** Sets each row of the images to A times that row of the vectors. */
    void times(Tile vectors, Tile images);

    /** Sets each row of the images to the transpose of A times that row of the vectors. */
    void transposeTimes(Tile vectors, Tile images);
}
