package io.latent.neural.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Memory;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.model.ModelState;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A matrix that is learnt, with the packed copies that products need. A bias is one with a single row. */
public final class Weights {
    // The values, two packed copies, two moments, and the best so far.
    private static final int COPIES = 6;

    private final Tile values;
    private @Nullable Panels straight;
    private @Nullable Panels transposed;
    private volatile boolean behind;

    /** Takes over a tile with no gaps between its rows. */
    public Weights(Tile values) {
        this.values = values;
    }

    public static Weights zeros(int rows, int columns) {
        double cells = (double) rows * columns;
        Memory.require(cells * Float.BYTES * COPIES, "a layer of " + rows + " x " + columns + " weights");
        if (cells > 0x1p30) {
            throw InvalidInputException.of("a layer of %d x %d has more than 2^30 weights", rows, columns);
        }
        return new Weights(Tile.zeros(rows, columns));
    }

    /** Returns uniform values of mean 0 and the given standard deviation. */
    public static Weights random(int rows, int columns, double deviation, SplittableRandom random) {
        Weights weights = zeros(rows, columns);
        float[] cells = weights.cells();
        double width = deviation * Math.sqrt(12);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (float) (width * (random.nextDouble() - 0.5));
        }
        return weights;
    }

    /** Returns a bias that starts as a copy of the values. */
    public static Weights bias(float[] values) {
        return new Weights(Tile.of(values.clone(), 1, values.length));
    }

    /** Reads a matrix whose cells must be finite. */
    public static Weights read(ModelState state, String name, int rows, int columns) {
        return new Weights(Tiles.of(state.rows(name, rows, columns)));
    }

    public void write(ModelState state, String name) {
        state.put(name, FloatMatrix.copyOf(values()));
    }

    public Tile values() {
        if (behind) {
            catchUp();
        }
        return values;
    }

    private synchronized void catchUp() {
        if (behind) {
            panels(false).unpack(values);
            behind = false;
        }
    }

    /** Returns the values, row after row. Call {@link #repack} after changing them. */
    public float[] cells() {
        return values().data();
    }

    public Weights copy() {
        return new Weights(Tile.of(cells().clone(), values.rows(), values.columns()));
    }

    /** Throws unless every value is finite. */
    void requireFinite() {
        if (!Float.isFinite(VECTORS.largestMagnitude(cells(), 0, cells().length))) {
            throw Training.diverged();
        }
    }

    /** Returns the matrix or its transpose as the right operand of a product, which is kept up to date from now on. */
    public synchronized Panels panels(boolean transpose) {
        if (transpose) {
            transposed = transposed == null ? Panels.ofTransposed(values()) : transposed;
            return transposed;
        }
        straight = straight == null ? Panels.of(values) : straight;
        return straight;
    }

    public synchronized void repack() {
        if (straight != null) {
            straight.pack(values());
        }
        if (transposed != null) {
            transposed.packTransposed(values());
        }
    }

    /** Changes some rows by a gradient, in the packed copies. The values catch up when they are next asked for. */
    void revise(int fromRow, int toRow, List<Panels.Product> gradient, Panels.Rule rule) {
        panels(false).revise(fromRow, toRow, gradient, rule, transposed);
        behind = true;
    }
}
