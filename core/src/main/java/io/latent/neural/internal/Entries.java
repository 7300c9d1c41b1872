package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import java.util.Arrays;

/** A sparse left side of a gradient's term: for each slot of a batch, some rows of a matrix, with a factor for each. */
public final class Entries {
    final int[][] rows;
    final float[][] factors;
    final int[] counts;

    public Entries(int capacity) {
        rows = new int[capacity][16];
        factors = new float[capacity][16];
        counts = new int[capacity];
    }

    public void clear(int slot) {
        counts[slot] = 0;
    }

    public void add(int slot, int row, float factor) {
        int count = counts[slot]++;
        if (count == rows[slot].length) {
            rows[slot] = Arrays.copyOf(rows[slot], 2 * count);
            factors[slot] = Arrays.copyOf(factors[slot], 2 * count);
        }
        rows[slot][count] = row;
        factors[slot][count] = factor;
    }

    /** Adds a slot's rows of a matrix, each times its factor, to that slot's row of a tile. */
    public void addRows(int slot, Weights weights, Tile sums) {
        int width = sums.columns();
        for (int i = 0; i < counts[slot]; i++) {
            VECTORS.addScaled(
                    factors[slot][i], weights.cells(), rows[slot][i] * width, sums.data(), sums.start(slot), width);
        }
    }
}
