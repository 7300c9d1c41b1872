package io.latent.linalg.internal;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Panels;
import io.latent.kernels.Rows;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/** Multiplies vectors by a symmetric matrix that is held in memory, dense or sparse. */
public final class StoredOperator implements SymmetricOperator {
    /** A sparse entry's partner is fetched from afar, which costs about so many multiply-adds. */
    static final int SPARSE_COST = 8;

    private static final int TILE_ROWS = 256;

    private final Matrix matrix;
    private final Context context;
    private final Panels packed = Panels.create();

    public StoredOperator(Matrix matrix, Context context) {
        this.matrix = matrix;
        this.context = context;
    }

    @Override
    public int size() {
        return matrix.rows();
    }

    @Override
    public double cost() {
        return matrix instanceof SparseMatrix sparse
                ? (double) SPARSE_COST * sparse.entries()
                : (double) size() * size();
    }

    @Override
    public void apply(Tile vectors, Tile images) {
        packed.packTransposed(vectors);
        Blocks.of(size(), TILE_ROWS).forEach(context, (from, to) -> {
            Rows rows =
                    matrix instanceof FloatMatrix dense ? dense.tile(from, to) : ((SparseMatrix) matrix).tile(from, to);
            Tiles.times(rows, packed).transposeTo(images.columnRange(from, to));
        });
    }
}
