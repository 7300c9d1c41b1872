package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.kernels.Tile;
import java.util.Arrays;
import java.util.SplittableRandom;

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
                    hide(slot, column, columns);
                }
            }
        }
    }

    public static boolean hasGaps(Tile tile, int row) {
        return Float.isNaN(VECTORS.largestMagnitude(tile.data(), tile.start(row), tile.columns()));
    }

    /**
     * Makes a share of a row's cells look missing to the network, while their targets stay. The share is uniform from 0 to
     * twice its mean, so that the network also meets rows that are nearly whole.
     */
    public void mask(int slot, double meanShare, SplittableRandom random) {
        double meanRun = 1 / Math.abs(Math.log1p(-2 * meanShare * random.nextDouble()));
        int columns = cells.columns();
        for (long at = run(meanRun, random); at < columns; at += 1L + run(meanRun, random)) {
            hide(slot, (int) at, columns);
        }
    }

    /** Returns how many cells are kept before the next is hidden. */
    private static int run(double mean, SplittableRandom random) {
        return (int) (mean * random.nextExponential());
    }

    private void hide(int slot, int column, int columns) {
        inputs.set(slot, column, 0);
        if (inputs.columns() > columns) {
            inputs.set(slot, columns + column, 1);
        }
    }
}
