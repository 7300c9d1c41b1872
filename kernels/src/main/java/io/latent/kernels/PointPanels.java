package io.latent.kernels;

import static io.latent.kernels.DistanceKernels.DISTANCES;
import static io.latent.kernels.DistanceKernels.SPAN;
import static io.latent.kernels.Panels.WIDTH;

/**
 * Points packed so that rows can be measured against them from differences, at nearly the speed of a product. Unlike a
 * distance from norms and a product, each is accurate however near the two points are, and is the same in both
 * directions. A place that holds no point is infinitely far from everything.
 */
public final class PointPanels {
    private static final int HEIGHT = 4;

    private final int depth;
    private final int count;
    private final float[] data;

    /** Takes one row's squared distances to a run of points, while they are in cache. It may change the cells. */
    @FunctionalInterface
    public interface Sink {
        /** The distance to point {@code first + i} is {@code cells[at + i]}, for i up to a width of whole panels. */
        void accept(int row, int first, int width, float[] cells, int at);
    }

    /** One thread's working space. */
    public static final class Scratch {
        private final float[] cells = new float[HEIGHT * SPAN];
        private final int[] starts = new int[HEIGHT];
    }

    /** Makes empty places for so many points. */
    public PointPanels(int count, int depth) {
        this.depth = depth;
        this.count = count;
        data = new float[Math.multiplyExact(Panels.roundUp(count), depth)];
        for (int point = 0; point < Panels.roundUp(count); point++) {
            clear(point);
        }
    }

    public static PointPanels of(Tile points) {
        PointPanels panels = new PointPanels(points.rows(), points.columns());
        for (int point = 0; point < points.rows(); point++) {
            panels.set(point, points.data(), points.start(point));
        }
        return panels;
    }

    /** Returns the number of places. */
    public int count() {
        return count;
    }

    public void set(int point, float[] source, int from) {
        int at = start(point);
        for (int p = 0; p < depth; p++) {
            data[at + p * WIDTH] = source[from + p];
        }
    }

    public void clear(int point) {
        data[start(point)] = Float.POSITIVE_INFINITY;
    }

    private int start(int point) {
        return (point & -WIDTH) * depth + (point & (WIDTH - 1));
    }

    /** Measures the first so many of the picked rows against every point. */
    public void sweep(Tile rows, int[] picks, int size, Scratch scratch, Sink sink) {
        sweep(rows, picks, size, 0, count, scratch, sink);
    }

    /** Does the same for a range of points that starts at a whole panel. Each row meets the points in rising order. */
    public void sweep(Tile rows, int[] picks, int size, int from, int to, Scratch scratch, Sink sink) {
        for (int first = from; first < to; first += SPAN) {
            int width = Math.min(SPAN, Panels.roundUp(to - first));
            for (int top = 0; top < size; top += HEIGHT) {
                for (int i = 0; i < HEIGHT; i++) {
                    scratch.starts[i] = rows.start(picks[Math.min(top + i, size - 1)]);
                }
                DISTANCES.squaredDistances(
                        rows.data(), scratch.starts, depth, data, first * depth, width, scratch.cells);
                for (int i = 0; i < Math.min(HEIGHT, size - top); i++) {
                    sink.accept(picks[top + i], first, width, scratch.cells, i * SPAN);
                }
            }
        }
    }
}
