package io.latent.manifold;

import io.latent.data.FloatMatrix;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Shortest paths along the links of a neighbour graph and its bridges, which run both ways, by Dijkstra's method. */
final class Geodesics {
    private final double unit;
    private final int[] starts;
    private final int[] others;
    private final float[] lengths;

    /** Takes each link of the graph once. */
    private interface Links {
        void accept(int from, int to, double length);
    }

    Geodesics(NeighborGraph graph, List<Bridges.Bridge> bridges) {
        int[] counts = new int[graph.rows() + 1];
        double[] longest = {Double.MIN_NORMAL};
        forEachLink(graph, bridges, (from, to, length) -> {
            counts[from + 1]++;
            counts[to + 1]++;
            longest[0] = Math.max(longest[0], length);
        });
        Arrays.parallelPrefix(counts, Integer::sum);
        unit = Math.scalb(1.0, Math.getExponent(longest[0]));
        starts = counts.clone();
        others = new int[starts[graph.rows()]];
        lengths = new float[others.length];
        forEachLink(graph, bridges, (from, to, length) -> {
            others[counts[from]] = to;
            others[counts[to]] = from;
            lengths[counts[from]++] = (float) (length / unit);
            lengths[counts[to]++] = (float) (length / unit);
        });
    }

    private static void forEachLink(NeighborGraph graph, List<Bridges.Bridge> bridges, Links links) {
        for (int row = 0; row < graph.rows(); row++) {
            for (int j = 0; j < graph.k(); j++) {
                int other = graph.neighbor(row, j);
                if (other > row || Affinities.rankOf(row, other, graph) < 0) {
                    links.accept(row, other, graph.distance(row, j));
                }
            }
        }
        bridges.forEach(bridge -> links.accept(bridge.from(), bridge.to(), bridge.length()));
    }

    /** Returns the length that counts as 1, which keeps squares within float32. */
    double unit() {
        return unit;
    }

    /** Returns, for each source, a row of the lengths of its paths to all. */
    FloatMatrix from(int[] sources, Context context) {
        int rows = starts.length - 1;
        FloatMatrix paths = FloatMatrix.zeros(sources.length, rows, context);
        AtomicInteger done = new AtomicInteger();
        Blocks.of(sources.length, 1).forEach(context, Search::new, (search, source, end) -> {
            System.arraycopy(search.from(sources[source]), 0, paths.block(source), paths.offset(source), rows);
            context.progress("shortest paths", done.incrementAndGet(), sources.length);
        });
        return paths;
    }

    /** One thread's binary heap. A key is a length's bits and then a row, so that keys are ordered as lengths are. */
    private final class Search {
        private final float[] best = new float[starts.length - 1];
        private final long[] heap = new long[others.length + 2];
        private int size;

        float[] from(int source) {
            Arrays.fill(best, Float.POSITIVE_INFINITY);
            reach(source, 0);
            while (size > 0) {
                long key = pop();
                float length = Float.intBitsToFloat((int) (key >>> 32));
                // A row is queued again whenever a shorter path is found, which leaves its older keys stale.
                if (length == best[(int) key]) {
                    relax((int) key, length);
                }
            }
            return best;
        }

        private void relax(int row, float length) {
            for (int link = starts[row]; link < starts[row + 1]; link++) {
                if (length + lengths[link] < best[others[link]]) {
                    reach(others[link], length + lengths[link]);
                }
            }
        }

        private void reach(int row, float length) {
            best[row] = length;
            rise((long) Float.floatToRawIntBits(length) << 32 | row, ++size);
        }

        private void rise(long key, int hole) {
            int at = hole;
            for (; at > 1 && heap[at / 2] > key; at /= 2) {
                heap[at] = heap[at / 2];
            }
            heap[at] = key;
        }

        /** Sinks the hole to a leaf first, which takes no comparison that could be mispredicted. */
        private long pop() {
            long top = heap[1];
            long last = heap[size--];
            int at = 1;
            heap[size + 1] = Long.MAX_VALUE;
            while (2 * at <= size) {
                int child = 2 * at + (int) ((heap[2 * at + 1] - heap[2 * at]) >>> 63);
                heap[at] = heap[child];
                at = child;
            }
            rise(last, at);
            return top;
        }
    }
}
