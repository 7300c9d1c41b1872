package io.latent.linalg.internal;

import static io.latent.kernels.GramKernels.GRAMS;
import static io.latent.kernels.Panels.WIDTH;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A'A for rows in memory. Both products are done on each row while it is in cache, so the matrix is read once. */
final class MatrixGram implements SymmetricOperator {
    private static final int TILE_ROWS = 32;
    private static final int MOST_RUNS = 16;
    // Each run of rows has sums of its own, which are worth clearing and merging for so many entries in a column.
    private static final int ENTRIES_PER_SUM = 12;

    private final Matrix data;
    private final Frame frame;
    private final Context context;
    private final double entries;
    private final Tile origin;
    private final Tile columns;
    private final Deque<Run> spare = new ConcurrentLinkedDeque<>();

    private record Run(float[] sums, Tile scratch) {}

    MatrixGram(Matrix data, Frame frame, Context context) {
        this.data = data instanceof SparseMatrix ? frame.unshifted().apply(data, context) : data;
        this.frame = frame;
        this.context = context;
        entries = data instanceof SparseMatrix sparse ? sparse.entries() : (double) data.rows() * data.columns();
        origin = Tiles.of(new double[][] {Doubles.scaled(frame.scale(), frame.origin())});
        columns = Tile.zeros(data.columns(), WIDTH);
    }

    @Override
    public int size() {
        return data.columns();
    }

    @Override
    public double cost() {
        return 2 * entries * (data instanceof SparseMatrix ? StoredOperator.SPARSE_COST : 1);
    }

    @Override
    public void apply(Tile vectors, Tile images) {
        for (int first = 0; first < vectors.rows(); first += WIDTH) {
            int end = Math.min(vectors.rows(), first + WIDTH);
            applyToFew(vectors.rowRange(first, end), images.rowRange(first, end));
        }
    }

    private void applyToFew(Tile vectors, Tile images) {
        vectors.transposeTo(columns);
        // Sparse rows are centred in their scores. Those then sum to zero, so the second product needs no centring.
        float[] offsets = new float[WIDTH];
        for (int i = 0; i < vectors.rows(); i++) {
            offsets[i] = -VECTORS.dot(origin.data(), 0, vectors.data(), vectors.start(i), size());
        }
        int runs = (int) Math.max(2, Math.min(MOST_RUNS, entries / size() / ENTRIES_PER_SUM));
        Run total = Blocks.of(data.rows(), TILE_ROWS)
                .inRunsOf(data.rows() / runs + 1)
                .reduce(context, this::emptyRun, (run, from, to) -> add(run, from, to, offsets), this::merge);
        Tile.of(total.sums, size(), WIDTH).columnRange(0, images.rows()).transposeTo(images);
        spare.push(total);
    }

    private Run emptyRun() {
        Run run = spare.poll();
        if (run == null) {
            int height = data instanceof SparseMatrix ? 0 : Math.min(TILE_ROWS, data.rows());
            return new Run(new float[size() * WIDTH], Tile.zeros(height, size()));
        }
        Arrays.fill(run.sums, 0);
        return run;
    }

    private void add(Run run, int from, int to, float[] offsets) {
        if (data instanceof SparseMatrix sparse) {
            GRAMS.addImages(sparse.tile(from, to), columns.data(), offsets, run.sums);
        } else {
            GRAMS.addImages(frame.tile(data, from, to, run.scratch), columns.data(), run.sums);
        }
    }

    private void merge(Run total, Run more) {
        VECTORS.addScaled(1, more.sums, 0, total.sums, 0, total.sums.length);
        spare.push(more);
    }
}
