package io.latent.linalg;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Panels;
import io.latent.kernels.Rows;
import io.latent.kernels.Tile;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.function.BiConsumer;

/** Multiplies vectors by a matrix that is held in memory, dense or sparse. It keeps its buffers between calls. */
final class StoredOperator implements SymmetricOperator {
    private static final int TILE_ROWS = 256;

    private final Matrix matrix;
    private final Context context;
    private final Panels packed = Panels.create();
    private Tile products = Tile.zeros(0, 0);

    StoredOperator(Matrix matrix, Context context) {
        this.matrix = matrix;
        this.context = context;
    }

    @Override
    public int size() {
        return matrix.rows();
    }

    @Override
    public double cost() {
        // A sparse entry is fetched from afar, which costs several multiply-adds.
        return matrix instanceof SparseMatrix sparse ? 8.0 * sparse.entries() : (double) size() * matrix.columns();
    }

    @Override
    public void apply(Tile vectors, Tile images) {
        timesColumns(packed.packTransposed(vectors), images);
    }

    /** Sets each row of the images to the matrix times that packed column. */
    void timesColumns(Panels columns, Tile images) {
        forEachProduct(columns, (from, part) -> part.transposeTo(images.columnRange(from, from + part.rows())));
    }

    /** Returns the matrix times the packed columns, valid until the next call. Each finished part is shown first. */
    Tile forEachProduct(Panels columns, BiConsumer<Integer, Tile> consumer) {
        if (products.columns() != columns.columns()) {
            products = Tile.zeros(matrix.rows(), columns.columns());
        }
        Blocks.of(matrix.rows(), TILE_ROWS).forEach(context, (from, to) -> {
            Rows rows =
                    matrix instanceof FloatMatrix dense ? dense.tile(from, to) : ((SparseMatrix) matrix).tile(from, to);
            columns.multiply(rows, products.rowRange(from, to));
            consumer.accept(from, products.rowRange(from, to));
        });
        return products;
    }
}
