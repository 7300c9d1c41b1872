package io.latent.linalg.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Panels;
import io.latent.kernels.Rows;
import io.latent.kernels.Tile;
import io.latent.kernels.Widening;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.function.DoubleSupplier;

/** Whole-matrix operations on tiles, for the small matrices of a solver. Each returns a new tile. */
public final class Tiles {
    private static final int STRIP = 16;

    private Tiles() {}

    /** Returns A B. */
    public static Tile times(Tile a, Tile b) {
        return times(a, Panels.of(b));
    }

    /** Returns A B', the dot products of A's rows with B's. */
    public static Tile timesTransposed(Tile a, Tile b) {
        return times(a, Panels.ofTransposed(b));
    }

    public static Tile times(Rows a, Panels b) {
        Tile c = Tile.zeros(a.rows(), b.columns());
        b.multiplyAdd(a, c);
        return c;
    }

    /** Returns A B, on several threads. */
    public static Tile times(Tile a, Panels b, Context context) {
        Tile c = Tile.zeros(a.rows(), b.columns());
        int strip = Math.max(STRIP, a.rows() / 64 / STRIP * STRIP);
        Blocks.of(a.rows(), strip)
                .forEach(context, (from, to) -> b.multiplyAdd(a.rowRange(from, to), c.rowRange(from, to)));
        return c;
    }

    public static Tile transposed(Tile a) {
        Tile transpose = Tile.zeros(a.columns(), a.rows());
        a.transposeTo(transpose);
        return transpose;
    }

    /** Adds {@code factor * source} to the target, in place. */
    public static void addScaled(float factor, Tile source, Tile target) {
        for (int row = 0; row < source.rows(); row++) {
            VECTORS.addScaled(
                    factor, source.data(), source.start(row), target.data(), target.start(row), source.columns());
        }
    }

    /** Sets each cell, row after row, to the next value. */
    public static void fill(Tile tile, DoubleSupplier values) {
        for (int row = 0; row < tile.rows(); row++) {
            for (int column = 0; column < tile.columns(); column++) {
                tile.set(row, column, (float) values.getAsDouble());
            }
        }
    }

    /** Returns the rows rounded to float32. */
    public static Tile of(double[][] rows) {
        Tile tile = Tile.zeros(rows.length, rows[0].length);
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < tile.columns(); column++) {
                tile.set(row, column, (float) rows[row][column]);
            }
        }
        return tile;
    }

    public static double[][] toDoubles(Tile tile) {
        double[][] rows = new double[tile.rows()][tile.columns()];
        for (int row = 0; row < rows.length; row++) {
            Widening.add(tile.data(), tile.start(row), rows[row], 0, tile.columns());
        }
        return rows;
    }
}
