package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

/** The micro-kernels of {@link SimdPanels}. Each adds a product to a block of C that it keeps in registers. */
final class SimdBlocks {
    /** A strip of A this deep stays in the first-level cache while the panels stream past it. */
    static final int DEPTH_BLOCK = 1040;

    private static final int WIDTH = 2 * COUNT;

    private SimdBlocks() {}

    // It has no branch but its loop: a path first taken late would send it back to the interpreter.
    static void addBlock(float[] a, int steps, float[] b, int from, float[] c, int at, int stride) {
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c01 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c11 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c21 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c31 = FloatVector.zero(FLOATS);
        for (int p = 0; p < steps; p++) {
            FloatVector b0 = FloatVector.fromArray(FLOATS, b, from + p * WIDTH);
            FloatVector b1 = FloatVector.fromArray(FLOATS, b, from + p * WIDTH + COUNT);
            FloatVector x = FloatVector.broadcast(FLOATS, a[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = FloatVector.broadcast(FLOATS, a[p + DEPTH_BLOCK]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = FloatVector.broadcast(FLOATS, a[p + 2 * DEPTH_BLOCK]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = FloatVector.broadcast(FLOATS, a[p + 3 * DEPTH_BLOCK]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        // C is read last, so that a miss in the cache does not hold up the sums.
        FloatVector.fromArray(FLOATS, c, at).add(c00).intoArray(c, at);
        FloatVector.fromArray(FLOATS, c, at + COUNT).add(c01).intoArray(c, at + COUNT);
        FloatVector.fromArray(FLOATS, c, at + stride).add(c10).intoArray(c, at + stride);
        FloatVector.fromArray(FLOATS, c, at + stride + COUNT).add(c11).intoArray(c, at + stride + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 2 * stride).add(c20).intoArray(c, at + 2 * stride);
        FloatVector.fromArray(FLOATS, c, at + 2 * stride + COUNT).add(c21).intoArray(c, at + 2 * stride + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 3 * stride).add(c30).intoArray(c, at + 3 * stride);
        FloatVector.fromArray(FLOATS, c, at + 3 * stride + COUNT).add(c31).intoArray(c, at + 3 * stride + COUNT);
    }

    // It differs from addBlock only in its strides, which must be constants. A and C are parts of panels.
    static void addTransposedBlock(float[] a, int corner, int steps, float[] b, int from, float[] c, int at) {
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c01 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c11 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c21 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c31 = FloatVector.zero(FLOATS);
        int gap = from - corner;
        for (int p = corner; p < corner + steps * WIDTH; p += WIDTH) {
            FloatVector b0 = FloatVector.fromArray(FLOATS, b, gap + p);
            FloatVector b1 = FloatVector.fromArray(FLOATS, b, gap + p + COUNT);
            FloatVector x = FloatVector.broadcast(FLOATS, a[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = FloatVector.broadcast(FLOATS, a[p + 1]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = FloatVector.broadcast(FLOATS, a[p + 2]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = FloatVector.broadcast(FLOATS, a[p + 3]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        FloatVector.fromArray(FLOATS, c, at).add(c00).intoArray(c, at);
        FloatVector.fromArray(FLOATS, c, at + COUNT).add(c01).intoArray(c, at + COUNT);
        FloatVector.fromArray(FLOATS, c, at + WIDTH).add(c10).intoArray(c, at + WIDTH);
        FloatVector.fromArray(FLOATS, c, at + WIDTH + COUNT).add(c11).intoArray(c, at + WIDTH + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 2 * WIDTH).add(c20).intoArray(c, at + 2 * WIDTH);
        FloatVector.fromArray(FLOATS, c, at + 2 * WIDTH + COUNT).add(c21).intoArray(c, at + 2 * WIDTH + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 3 * WIDTH).add(c30).intoArray(c, at + 3 * WIDTH);
        FloatVector.fromArray(FLOATS, c, at + 3 * WIDTH + COUNT).add(c31).intoArray(c, at + 3 * WIDTH + COUNT);
    }

    /** A lone row takes four panels at a time, to have as many sums under way as a block has. They add up as a block's do. */
    static void addRow(float[] a, int steps, float[] b, int from, int gap, float[] c, int at) {
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c01 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c11 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c21 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c31 = FloatVector.zero(FLOATS);
        int second = from + gap;
        int third = second + gap;
        int fourth = third + gap;
        for (int p = 0; p < steps; p++) {
            FloatVector x = FloatVector.broadcast(FLOATS, a[p]);
            c00 = x.fma(FloatVector.fromArray(FLOATS, b, from + p * WIDTH), c00);
            c01 = x.fma(FloatVector.fromArray(FLOATS, b, from + p * WIDTH + COUNT), c01);
            c10 = x.fma(FloatVector.fromArray(FLOATS, b, second + p * WIDTH), c10);
            c11 = x.fma(FloatVector.fromArray(FLOATS, b, second + p * WIDTH + COUNT), c11);
            c20 = x.fma(FloatVector.fromArray(FLOATS, b, third + p * WIDTH), c20);
            c21 = x.fma(FloatVector.fromArray(FLOATS, b, third + p * WIDTH + COUNT), c21);
            c30 = x.fma(FloatVector.fromArray(FLOATS, b, fourth + p * WIDTH), c30);
            c31 = x.fma(FloatVector.fromArray(FLOATS, b, fourth + p * WIDTH + COUNT), c31);
        }
        FloatVector.fromArray(FLOATS, c, at).add(c00).intoArray(c, at);
        FloatVector.fromArray(FLOATS, c, at + COUNT).add(c01).intoArray(c, at + COUNT);
        FloatVector.fromArray(FLOATS, c, at + WIDTH).add(c10).intoArray(c, at + WIDTH);
        FloatVector.fromArray(FLOATS, c, at + WIDTH + COUNT).add(c11).intoArray(c, at + WIDTH + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 2 * WIDTH).add(c20).intoArray(c, at + 2 * WIDTH);
        FloatVector.fromArray(FLOATS, c, at + 2 * WIDTH + COUNT).add(c21).intoArray(c, at + 2 * WIDTH + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 3 * WIDTH).add(c30).intoArray(c, at + 3 * WIDTH);
        FloatVector.fromArray(FLOATS, c, at + 3 * WIDTH + COUNT).add(c31).intoArray(c, at + 3 * WIDTH + COUNT);
    }

    static void addEntries(int[] indices, float[] values, int from, int to, float[] b, int panel, float[] c, int at) {
        FloatVector c0 = FloatVector.fromArray(FLOATS, c, at);
        FloatVector c1 = FloatVector.fromArray(FLOATS, c, at + COUNT);
        for (int entry = from; entry < to; entry++) {
            int row = panel + indices[entry] * WIDTH;
            FloatVector x = FloatVector.broadcast(FLOATS, values[entry]);
            c0 = x.fma(FloatVector.fromArray(FLOATS, b, row), c0);
            c1 = x.fma(FloatVector.fromArray(FLOATS, b, row + COUNT), c1);
        }
        c0.intoArray(c, at);
        c1.intoArray(c, at + COUNT);
    }
}
