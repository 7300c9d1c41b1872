package io.latent.kernels;

import static io.latent.kernels.Panels.WIDTH;
import static io.latent.kernels.SimdPanels.HEIGHT;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Panels#revise} on panels. A block is some rows of one panel, so its cells lie together. */
record SimdRevision(
        SimdPanels b,
        List<Panels.Product> sum,
        Panels.Rule rule,
        @Nullable SimdPanels transpose) {
    private static final int BLOCK_ROWS = 64;
    private static final ThreadLocal<float[]> SUMS = ThreadLocal.withInitial(() -> new float[BLOCK_ROWS * WIDTH]);

    void run(int fromRow, int toRow) {
        float[] sums = SUMS.get();
        for (int top = fromRow; top < toRow; top += BLOCK_ROWS) {
            for (int left = 0; left < b.columns; left += WIDTH) {
                revise(top, Math.min(BLOCK_ROWS, toRow - top), left, sums);
            }
        }
    }

    private void revise(int top, int rows, int left, float[] sums) {
        int at = left * b.depth + top * WIDTH;
        claim(b.data, at, rows);
        for (int row = top; transpose != null && row < top + rows; row += WIDTH) {
            claim(transpose.data, row * b.columns + left * WIDTH, Math.min(WIDTH, b.columns - left));
        }
        Arrays.fill(sums, 0, Panels.roundUp(rows) * WIDTH, 0);
        for (int term = 0; term < sum.size(); term++) {
            add((SimdPanels) sum.get(term).left(), (SimdPanels) sum.get(term).right(), top, rows, left, sums);
        }
        rule.apply(sums, b.data, at, top * Panels.roundUp(b.columns) + left * rows, rows * WIDTH);
        for (int row = top; transpose != null && row < top + rows; row += WIDTH) {
            mirror(row, Math.min(WIDTH, top + rows - row), left, transpose);
        }
    }

    /** Writes to each of a panel's rows, so that other cores give up their copies while the product is worked out. */
    private static void claim(float[] cells, int at, int rows) {
        for (int row = 0; row < rows; row++) {
            cells[at + row * WIDTH] += 0f;
        }
    }

    /** Adds a block of A'D. Neither is transposed in memory. */
    private static void add(SimdPanels a, SimdPanels d, int top, int rows, int left, float[] sums) {
        for (int row = 0; row < rows; row += HEIGHT) {
            int corner = (top + (row & -WIDTH)) * a.depth + row % WIDTH;
            SimdBlocks.addTransposedBlock(a.data, corner, a.depth, d.data, left * a.depth, sums, row * WIDTH);
        }
    }

    /** Copies a square to its place in the transpose. */
    private void mirror(int top, int rows, int left, SimdPanels target) {
        if (left + WIDTH <= b.columns) {
            turn(b.data, left * b.depth + top * WIDTH, rows, target.data, top * b.columns + left * WIDTH);
        } else {
            Tile square = b.panel(left).rowRange(top, top + rows).columnRange(0, b.columns - left);
            square.transposeTo(target.panel(top).rowRange(left, b.columns));
        }
    }

    private static void turn(float[] square, int from, int rows, float[] target, int at) {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < WIDTH; column++) {
                target[at + row + column * WIDTH] = square[from + row * WIDTH + column];
            }
        }
    }
}
