package io.latent.kernels;

/** A run of float32 rows in one array, dense or sparse: the left operand of a product. */
public sealed interface Rows permits Tile, SparseTile {
    int rows();

    int columns();

    /** Returns the sum of the squares of a row's cells. */
    float squaredNorm(int row);
}
