package io.latent.neural.internal;

import java.util.Arrays;
import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import static io.latent.kernels.VectorKernels.VECTORS;
/**
 * Rows on their way into a network. An input is a cell less its column's mean, so a missing cell adds nothing to any sum.
 * A network with twice as many inputs as there are columns also gets a flag for each gap, to tell it from a mean value.
 */
public final class Feed {
    private final Cells cells;
    private final Tile targets;
    private final Tile inputs;

    public Feed(Cells cells, int networkInputs, int capacity) {
        this.cells = cells;
        targets = Tile.zeros(capacity, cells.columns());
        inputs = Tile.zeros(capacity, networkInputs);
    }

    /** Returns the cells as they are, with NaN for a gap. */
    public Tile targets() {
        return targets;
    }

    public Tile inputs() {
        return inputs;
    }

    public void load(Matrix data, int row, int slot) {
        int columns = cells.columns();
        int at = inputs.start(slot);
        cells.load(data, row, targets, slot);
        VECTORS.shiftAndScale(targets.data(), targets.start(slot), cells.centre(), 1, inputs.data(), at, columns);
        Arrays.fill(inputs.data(), at + columns, at + inputs.columns(), 0);
        if (hasGaps(targets, slot)) {
            for (int column = 0; column < columns; column++) {
                if (Float.isNaN(targets.get(slot, column))) {
                    hide(slot, column);
                }
            }
        }
    }

    public static boolean hasGaps(Tile tile, int row) {
        return Float.isNaN(VECTORS.largestMagnitude(tile.data(), tile.start(row), tile.columns()));
    }

    /** Makes a cell look missing to the network. Its target stays. */
    public void hide(int slot, int column) {
        inputs.set(slot, column, 0);
        if (inputs.columns() > cells.columns()) {
            inputs.set(slot, cells.columns() + column, 1);
        }
    }
}
