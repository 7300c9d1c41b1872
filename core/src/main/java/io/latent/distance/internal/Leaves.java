package io.latent.distance.internal;

import io.latent.data.FloatMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.kernels.DistanceKernels;
import io.latent.kernels.PointPanels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * Points cut into the leaves of a k-d tree (Bentley, 1975), each packed for measuring and bounded by a box. A sweep
 * visits the nearest leaves first and skips those out of reach: nearly all in a few dimensions, and in many it costs
 * little more than measuring everything. Points are numbered by their place in the tree's order. Immutable.
 */
public final class Leaves {
    /** The points in each leaf but the last. */
    public static final int SIZE = DistanceKernels.SPAN;

    /** The most rows in one sweep. */
    public static final int BATCH = 64;

    private static final int SPREAD_SAMPLE = 64;
    // A box's gap is rounded too, and must never exceed a distance.
    private static final float SLACK = 1 + 0x1p-21f;

    private final FloatMatrix points;
    private final int[] order;
    private final PointPanels[] panels;
    // By column and then by leaf, so that one loop measures a row against every box.
    private final float[][] lows;
    private final float[][] highs;

    /** What a sweep does with each row's distances. The first point that it is told of is a place in the order. */
    public interface Visitor extends PointPanels.Sink {
        /** Returns the squared distance at and beyond which the row has no use for the leaf's points. */
        float reach(int row, int leaf);
    }

    public Leaves(FloatMatrix points, Context context) {
        Memory.require(8.0 * points.rows() * points.columns(), "a tree of " + Words.count(points.rows(), "row"));
        this.points = points;
        order = order(points, SIZE);
        panels = new PointPanels[(order.length + SIZE - 1) / SIZE];
        lows = new float[points.columns()][panels.length];
        highs = new float[points.columns()][panels.length];
        Blocks.of(order.length, SIZE).forEach(context, this::pack);
    }

    /** Returns the rows in the order of a tree with leaves of the given size, so that each run lies close together. */
    public static int[] order(FloatMatrix points, int leafSize) {
        int[] order = Sampling.all(points.rows());
        split(points, order, new long[order.length], 0, order.length, leafSize);
        return order;
    }

    private static void split(FloatMatrix points, int[] order, long[] keys, int from, int to, int leafSize) {
        if (to - from <= leafSize) {
            return;
        }
        int column = widestColumn(points, order, from, to);
        for (int i = from; i < to; i++) {
            float value = points.block(order[i])[points.offset(order[i]) + column];
            keys[i] = (long) Shortlist.ordered(Float.floatToRawIntBits(value)) << 32 | order[i];
        }
        int middle = from + (to - from + leafSize - 1) / leafSize / 2 * leafSize;
        Shortlist.select(keys, from, to, middle);
        for (int i = from; i < to; i++) {
            order[i] = (int) keys[i];
        }
        split(points, order, keys, from, middle, leafSize);
        split(points, order, keys, middle, to, leafSize);
    }

    private static int widestColumn(FloatMatrix points, int[] order, int from, int to) {
        double[] spreads = new double[points.columns()];
        int step = Math.max(1, (to - from) / SPREAD_SAMPLE);
        for (int i = from + step; i < to; i += step) {
            for (int column = 0; column < spreads.length; column++) {
                spreads[column] += Doubles.square(points.get(order[i], column) - points.get(order[i - step], column));
            }
        }
        return Doubles.argMax(spreads);
    }

    private void pack(int from, int to) {
        int leaf = from / SIZE;
        float[] low = new float[points.columns()];
        float[] high = new float[points.columns()];
        Arrays.fill(low, Float.POSITIVE_INFINITY);
        Arrays.fill(high, Float.NEGATIVE_INFINITY);
        panels[leaf] = new PointPanels(to - from, points.columns());
        for (int place = from; place < to; place++) {
            float[] block = points.block(order[place]);
            int offset = points.offset(order[place]);
            panels[leaf].set(place - from, block, offset);
            for (int column = 0; column < low.length; column++) {
                float value = block[offset + column];
                low[column] = value < low[column] ? value : low[column];
                high[column] = value > high[column] ? value : high[column];
            }
        }
        for (int column = 0; column < low.length; column++) {
            lows[column][leaf] = low[column];
            highs[column][leaf] = high[column];
        }
    }

    public int count() {
        return panels.length;
    }

    public FloatMatrix points() {
        return points;
    }

    /** Returns the row at each place, not a copy. */
    public int[] order() {
        return order;
    }

    /** One thread's sweeps. */
    public final class Sweep {
        private final Tile rows;
        private final float[][] gaps;
        private final long[] nearestFirst = new long[count()];
        private final int[] picks;
        private final PointPanels.Scratch scratch = new PointPanels.Scratch();

        /** Makes room for sweeps of up to so many rows, or {@link #BATCH}. */
        public Sweep(int mostRows) {
            rows = Tile.zeros(Math.min(BATCH, mostRows), points.columns());
            gaps = new float[rows.rows()][count()];
            picks = new int[rows.rows()];
        }

        /** Visits the leaves for a run of chosen rows, best close together. The visitor knows them by number from 0. */
        public void run(FloatMatrix source, int[] chosen, int from, int to, Visitor visitor) {
            int size = to - from;
            for (int row = 0; row < size; row++) {
                int pick = chosen[from + row];
                System.arraycopy(source.block(pick), source.offset(pick), rows.data(), rows.start(row), rows.columns());
                measureBoxes(row);
            }
            orderLeaves(size);
            for (long key : nearestFirst) {
                visit((int) key, size, visitor);
            }
        }

        private void measureBoxes(int row) {
            Arrays.fill(gaps[row], 0);
            for (int column = 0; column < rows.columns(); column++) {
                addGaps(rows.get(row, column), lows[column], highs[column], gaps[row]);
            }
        }

        private void orderLeaves(int size) {
            for (int leaf = 0; leaf < nearestFirst.length; leaf++) {
                float sum = 0;
                for (int row = 0; row < size; row += 4) {
                    sum += gaps[row][leaf];
                }
                nearestFirst[leaf] = (long) Float.floatToRawIntBits(sum) << 32 | leaf;
            }
            Arrays.sort(nearestFirst);
        }

        private void visit(int leaf, int size, Visitor visitor) {
            int wanting = 0;
            for (int row = 0; row < size; row++) {
                picks[wanting] = row;
                wanting += gaps[row][leaf] < visitor.reach(row, leaf) * SLACK ? 1 : 0;
            }
            if (wanting > 0) {
                panels[leaf].sweep(
                        rows,
                        picks,
                        wanting,
                        scratch,
                        (row, first, width, cells, at) -> visitor.accept(row, leaf * SIZE, width, cells, at));
            }
        }
    }

    // It takes max(t, 0) as (t + |t|) / 2, which the compiler can vectorise.
    private static void addGaps(float x, float[] low, float[] high, float[] gaps) {
        for (int leaf = 0; leaf < gaps.length; leaf++) {
            float below = low[leaf] - x;
            float above = x - high[leaf];
            float gap = 0.5f * (below + Math.abs(below) + (above + Math.abs(above)));
            gaps[leaf] += gap * gap;
        }
    }
}
