package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * The product after Goto and van de Geijn: B lies in panels two vectors wide, and a micro-kernel keeps 4 rows by 2
 * vectors of C in registers. A larger block spills on JDK 21 and later. Four rows of A at a time are copied
 * to a strip of constant stride, which spares the kernel the address arithmetic that would cost it a quarter of its speed.
 */
final class SimdPanels extends Panels {
    private static final int HEIGHT = 4;
    private static final int SPREAD_ROWS = 64;
    // A strip of A this deep stays in the first-level cache while the panels stream past it.
    private static final int DEPTH_BLOCK = 1040;
    // This many cells of B stay in cache while the strips of A go by.
    private static final int CELLS_IN_CACHE = 96 * 1024;

    private static final ThreadLocal<float[]> STRIPS =
            ThreadLocal.withInitial(() -> new float[HEIGHT * (DEPTH_BLOCK + WIDTH)]);

    private float[] data = new float[0];

    private SimdPanels() {}

    // Typed as the parent, so that verifying the caller does not load this class where vectors are absent.
    static Panels empty() {
        return new SimdPanels();
    }

    @Override
    public void packRows(int firstRow, Tile part) {
        int whole = columns / WIDTH * WIDTH;
        for (int top = 0; top < part.rows(); top += SPREAD_ROWS) {
            int count = Math.min(SPREAD_ROWS, part.rows() - top);
            for (int column = 0; column < whole; column += WIDTH) {
                spread(
                        part.data(),
                        part.start(top) + column,
                        part.stride(),
                        count,
                        column * depth + (firstRow + top) * WIDTH);
            }
        }
        if (whole < columns) {
            part.columnRange(whole, columns).copyTo(panel(whole).rowRange(firstRow, depth));
        }
    }

    /** Writes down a panel, since stores that jump from panel to panel would each wait for their line. */
    private void spread(float[] rows, int from, int stride, int count, int at) {
        for (int row = 0; row < count; row++) {
            FloatVector.fromArray(FLOATS, rows, from + row * stride).intoArray(data, at + row * WIDTH);
            FloatVector.fromArray(FLOATS, rows, from + row * stride + COUNT).intoArray(data, at + row * WIDTH + COUNT);
        }
    }

    @Override
    public void packColumns(int firstColumn, Tile transpose) {
        int column = 0;
        for (; column + 4 <= transpose.rows(); column += 4) {
            int at = (firstColumn + (column & -WIDTH)) * depth + column % WIDTH;
            interleave(transpose.data(), transpose.start(column), transpose.stride(), data, at, depth);
        }
        if (column < transpose.rows()) {
            Tile rest = panel(firstColumn + (column & -WIDTH)).columnRange(column % WIDTH, WIDTH);
            transpose.rowRange(column, transpose.rows()).transposeTo(rest);
        }
    }

    /** Turns four rows into four columns of a panel. Its constant stride lets C2 drop the bounds checks. */
    private static void interleave(float[] rows, int from, int stride, float[] panel, int at, int length) {
        int second = from + stride;
        int third = second + stride;
        int fourth = third + stride;
        for (int p = 0; p < length; p++) {
            panel[at + p * WIDTH] = rows[from + p];
            panel[at + p * WIDTH + 1] = rows[second + p];
            panel[at + p * WIDTH + 2] = rows[third + p];
            panel[at + p * WIDTH + 3] = rows[fourth + p];
        }
    }

    @Override
    public void reshape(int newDepth, int newColumns) {
        depth = newDepth;
        columns = newColumns;
        int cells = Math.multiplyExact(roundUp(columns), depth);
        if (data.length < cells) {
            data = new float[cells];
        } else if (columns % WIDTH != 0) {
            Arrays.fill(data, cells - WIDTH * depth, cells, 0);
        }
    }

    private Tile panel(int firstColumn) {
        return new Tile(data, firstColumn * depth, depth, WIDTH, WIDTH);
    }

    @Override
    void addDense(Tile a, int @Nullable [] picks, int firstColumn, Tile c) {
        int step = evenSplit(depth, DEPTH_BLOCK);
        int span = roundUp(evenSplit(c.columns(), CELLS_IN_CACHE / step));
        float[] strip = STRIPS.get();
        for (int left = 0; left < c.columns(); left += span) {
            Tile part = c.columnRange(left, Math.min(c.columns(), left + span));
            for (int inner = 0; inner < depth; inner += step) {
                Tile slice = a.columnRange(inner, Math.min(depth, inner + step));
                addSlice(slice, picks, (firstColumn + left) * depth + inner * WIDTH, part, strip);
            }
        }
    }

    /** Returns the size of the fewest equal parts that are no larger than the limit. */
    private static int evenSplit(int size, int limit) {
        int parts = Math.max(1, (size + limit - 1) / limit);
        return Math.max(1, (size + parts - 1) / parts);
    }

    private void addSlice(Tile a, int @Nullable [] picks, int b, Tile c, float[] strip) {
        int steps = a.columns();
        for (int top = 0; top < c.rows(); top += HEIGHT) {
            int height = Math.min(HEIGHT, c.rows() - top);
            for (int row = 0; row < height; row++) {
                int source = picks == null ? top + row : picks[top + row];
                System.arraycopy(a.data(), a.start(source), strip, row * DEPTH_BLOCK, steps);
            }
            int whole = height == HEIGHT ? c.columns() & -WIDTH : 0;
            int at = c.start(top);
            for (int left = 0; left < whole; left += WIDTH) {
                addBlock(strip, steps, data, b + left * depth, c.data(), at + left, c.stride());
            }
            if (whole < c.columns()) {
                addEdge(
                        strip,
                        steps,
                        b + whole * depth,
                        c.rowRange(top, top + height).columnRange(whole, c.columns()));
            }
        }
    }

    /** Works in a whole block that lies after the strip, and keeps only the cells that C has. */
    private void addEdge(float[] strip, int steps, int b, Tile c) {
        for (int left = 0; left < c.columns(); left += WIDTH) {
            Tile part = c.columnRange(left, Math.min(c.columns(), left + WIDTH));
            Tile block = new Tile(strip, HEIGHT * DEPTH_BLOCK, part.rows(), part.columns(), WIDTH);
            part.copyTo(block);
            addBlock(strip, steps, data, b + left * depth, strip, block.offset(), WIDTH);
            block.copyTo(part);
        }
    }

    // It has no branch but its loop: a path first taken late would send it back to the interpreter.
    private static void addBlock(float[] a, int steps, float[] b, int from, float[] c, int at, int stride) {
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

    @Override
    void addTransposed(Panels left, int firstRow, Tile c) {
        float[] a = ((SimdPanels) left).data;
        for (int top = 0; top < c.rows(); top += WIDTH) {
            Tile band = c.rowRange(top, Math.min(c.rows(), top + WIDTH));
            for (int column = 0; column < columns; column += WIDTH) {
                addSquare(a, (firstRow + top) * depth, band, column);
            }
        }
    }

    /** One panel's transpose times another, both of which stay in the first-level cache. */
    private void addSquare(float[] a, int panel, Tile band, int column) {
        for (int row = 0; row < band.rows(); row += HEIGHT) {
            if (row + HEIGHT <= band.rows() && column + WIDTH <= columns) {
                addTransposedBlock(
                        a,
                        panel + row,
                        depth,
                        data,
                        column * depth,
                        band.data(),
                        band.start(row) + column,
                        band.stride());
            } else {
                Tile part = band.rowRange(row, Math.min(band.rows(), row + HEIGHT))
                        .columnRange(column, Math.min(columns, column + WIDTH));
                Tile block = new Tile(STRIPS.get(), 0, part.rows(), part.columns(), WIDTH);
                part.copyTo(block);
                addTransposedBlock(a, panel + row, depth, data, column * depth, block.data(), 0, WIDTH);
                block.copyTo(part);
            }
        }
    }

    // It differs from addBlock only in A's strides, which must be constants.
    private static void addTransposedBlock(
            float[] a, int corner, int steps, float[] b, int from, float[] c, int at, int stride) {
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
            FloatVector x = FloatVector.broadcast(FLOATS, a[corner + p * WIDTH]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = FloatVector.broadcast(FLOATS, a[corner + p * WIDTH + 1]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = FloatVector.broadcast(FLOATS, a[corner + p * WIDTH + 2]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = FloatVector.broadcast(FLOATS, a[corner + p * WIDTH + 3]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        FloatVector.fromArray(FLOATS, c, at).add(c00).intoArray(c, at);
        FloatVector.fromArray(FLOATS, c, at + COUNT).add(c01).intoArray(c, at + COUNT);
        FloatVector.fromArray(FLOATS, c, at + stride).add(c10).intoArray(c, at + stride);
        FloatVector.fromArray(FLOATS, c, at + stride + COUNT).add(c11).intoArray(c, at + stride + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 2 * stride).add(c20).intoArray(c, at + 2 * stride);
        FloatVector.fromArray(FLOATS, c, at + 2 * stride + COUNT).add(c21).intoArray(c, at + 2 * stride + COUNT);
        FloatVector.fromArray(FLOATS, c, at + 3 * stride).add(c30).intoArray(c, at + 3 * stride);
        FloatVector.fromArray(FLOATS, c, at + 3 * stride + COUNT).add(c31).intoArray(c, at + 3 * stride + COUNT);
    }

    @Override
    void addSparse(SparseTile a, int @Nullable [] picks, int firstColumn, Tile c) {
        float[] edge = new float[WIDTH];
        for (int left = 0; left < c.columns(); left += WIDTH) {
            int width = Math.min(WIDTH, c.columns() - left);
            int b = (firstColumn + left) * depth;
            for (int row = 0; row < c.rows(); row++) {
                int source = pick(picks, row);
                int at = c.start(row) + left;
                if (width == WIDTH) {
                    addEntries(a.indices(), a.values(), a.start(source), a.end(source), data, b, c.data(), at);
                } else {
                    System.arraycopy(c.data(), at, edge, 0, width);
                    addEntries(a.indices(), a.values(), a.start(source), a.end(source), data, b, edge, 0);
                    System.arraycopy(edge, 0, c.data(), at, width);
                }
            }
        }
    }

    private static void addEntries(
            int[] indices, float[] values, int from, int to, float[] b, int panel, float[] c, int at) {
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
