package io.latent.energy;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.neural.internal.Cells;
import io.latent.parallel.Context;

/** What the kinds with one unit for each column share. */
abstract class CellUnits {
    final Cells cells;

    CellUnits(Cells cells) {
        this.cells = cells;
    }

    public final int columns() {
        return cells.columns();
    }

    public final float[] centre() {
        return cells.centre();
    }

    public final float[] baseline() {
        return cells.baseline();
    }

    public final void requireUsable(Matrix data, Context context) {
        cells.requireUsable(data, context);
    }

    public final void restore(Tile values, int slot, DenseMatrix into, int row) {
        cells.restore(values, slot, into, row);
    }

    public final DenseMatrix newMatrix(int rows, Context context) {
        return cells.newMatrix(rows, context);
    }

    public final void write(ModelState state, String prefix) {
        cells.write(state, prefix);
    }
}
