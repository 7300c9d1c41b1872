package io.latent.kernels;

import static io.latent.kernels.Lanes.COUNT;
import static io.latent.kernels.Lanes.FLOATS;
import static io.latent.kernels.SimdBlocks.DEPTH_BLOCK;

import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * The product after Goto and van de Geijn: B lies in panels two vectors wide, and a micro-kernel keeps 4 rows by 2
 * vectors of C in registers. A larger block spills on JDK 21 and later. Four rows of A at a time are copied
 * to a strip of constant stride, which spares the kernel the address arithmetic that would cost it a quarter of its speed.
 */
final class SimdPanels extends Panels {
    static final int HEIGHT = 4;
    private static final int SPREAD_ROWS = 64;
    // This many cells of B stay in cache while the strips of A go by.
    private static final int CELLS_IN_CACHE = 96 * 1024;

    private static final ThreadLocal<float[]> STRIPS =
            ThreadLocal.withInitial(() -> new float[HEIGHT * (DEPTH_BLOCK + WIDTH)]);

    float[] data = new float[0];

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
    void packColumns(Tile transpose) {
        int column = 0;
        for (; column + 4 <= transpose.rows(); column += 4) {
            int at = (column & -WIDTH) * depth + column % WIDTH;
            interleave(transpose.data(), transpose.start(column), transpose.stride(), data, at, depth);
        }
        if (column < transpose.rows()) {
            Tile rest = panel(column & -WIDTH).columnRange(column % WIDTH, WIDTH);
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
    public void unpack(Tile b) {
        for (int left = 0; left < columns; left += WIDTH) {
            Tile part = b.columnRange(left, Math.min(columns, left + WIDTH));
            panel(left).columnRange(0, part.columns()).copyTo(part);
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

    Tile panel(int firstColumn) {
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
                SimdBlocks.addBlock(strip, steps, data, b + left * depth, c.data(), at + left, c.stride());
            }
            for (; c.rows() == 1 && whole + HEIGHT * WIDTH <= c.columns(); whole += HEIGHT * WIDTH) {
                SimdBlocks.addRow(strip, steps, data, b + whole * depth, WIDTH * depth, c.data(), at + whole);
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
            SimdBlocks.addBlock(strip, steps, data, b + left * depth, strip, block.offset(), WIDTH);
            block.copyTo(part);
        }
    }

    @Override
    void reviseRows(int fromRow, int toRow, List<Product> sum, Rule rule, @Nullable Panels transpose) {
        new SimdRevision(this, sum, rule, (SimdPanels) transpose).run(fromRow, toRow);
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
                    SimdBlocks.addEntries(
                            a.indices(), a.values(), a.start(source), a.end(source), data, b, c.data(), at);
                } else {
                    System.arraycopy(c.data(), at, edge, 0, width);
                    SimdBlocks.addEntries(a.indices(), a.values(), a.start(source), a.end(source), data, b, edge, 0);
                    System.arraycopy(edge, 0, c.data(), at, width);
                }
            }
        }
    }
}
