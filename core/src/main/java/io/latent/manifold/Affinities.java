package io.latent.manifold;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.kernels.ForceKernels;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;
import java.util.Arrays;

/**
 * The symmetric matrix P of t-SNE, {@code (p(j|i) + p(i|j)) / 2n}, as sparse rows. Rows are renumbered so that
 * neighbours lie together in memory.
 */
final class Affinities {
    private static final int PATCH = 512;
    private static final int BATCH = 8;

    private final int[] places;
    private final int[] starts;
    private final int[] others;
    private final float[] weights;
    private final int mostLinks;

    Affinities(NeighborGraph graph, double perplexity, Context context) {
        int rows = graph.rows();
        int k = graph.k();
        float[] conditional = new float[rows * k];
        Blocks.of(rows, 256).forEach(context, () -> new double[k], (distances, from, to) -> {
            for (int row = from; row < to; row++) {
                for (int j = 0; j < k; j++) {
                    distances[j] = graph.distance(row, j);
                }
                Perplexity.calibrate(distances, perplexity, conditional, row * k);
            }
        });
        boolean[] mutual = new boolean[conditional.length];
        Blocks.of(rows, 256).forEach(context, (from, to) -> joinMutual(graph, from, to, conditional, mutual));
        places = placesByPatch(graph);
        starts = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            starts[places[row] + 1] += k;
            for (int j = 0; j < k; j++) {
                starts[places[graph.neighbor(row, j)] + 1] += mutual[row * k + j] ? 0 : 1;
            }
        }
        // Links of weight 0 fill each row up to whole vectors.
        Arrays.setAll(starts, row -> (starts[row] + ForceKernels.RUN - 1) / ForceKernels.RUN * ForceKernels.RUN);
        mostLinks = Arrays.stream(starts).max().orElseThrow();
        Arrays.parallelPrefix(starts, Integer::sum);
        others = new int[starts[rows]];
        weights = new float[others.length];
        fill(graph, conditional, mutual);
    }

    /** Gives both ends of each mutual link the sum of their weights. The lower row does it, so threads never meet. */
    private static void joinMutual(NeighborGraph graph, int from, int to, float[] conditional, boolean[] mutual) {
        int k = graph.k();
        for (int row = from; row < to; row++) {
            for (int j = 0; j < k; j++) {
                int other = graph.neighbor(row, j);
                int back = other > row ? rankOf(row, other, graph) : -1;
                if (back >= 0) {
                    conditional[row * k + j] += conditional[other * k + back];
                    conditional[other * k + back] = conditional[row * k + j];
                    mutual[row * k + j] = true;
                    mutual[other * k + back] = true;
                }
            }
        }
    }

    /** Returns a row's place among the owner's neighbours, or -1. */
    static int rankOf(int row, int owner, NeighborGraph graph) {
        for (int j = 0; j < graph.k(); j++) {
            if (graph.neighbor(owner, j) == row) {
                return j;
            }
        }
        return -1;
    }

    /** Numbers the rows a patch at a time, each grown breadth first from a row that no earlier patch took. */
    private static int[] placesByPatch(NeighborGraph graph) {
        int[] places = new int[graph.rows()];
        Arrays.fill(places, -1);
        int[] order = new int[places.length];
        for (int seed = 0, count = 0; seed < places.length; seed++) {
            if (places[seed] >= 0) {
                continue;
            }
            places[seed] = count;
            order[count++] = seed;
            for (int next = places[seed]; next < count && count < places[seed] + PATCH; next++) {
                for (int j = 0; j < graph.k(); j++) {
                    int other = graph.neighbor(order[next], j);
                    if (places[other] < 0) {
                        places[other] = count;
                        order[count++] = other;
                    }
                }
            }
        }
        return places;
    }

    private void fill(NeighborGraph graph, float[] conditional, boolean[] mutual) {
        int k = graph.k();
        int[] next = starts.clone();
        float unit = 0.5f / (float) places.length;
        for (int row = 0; row < places.length; row++) {
            for (int j = 0; j < k; j++) {
                int other = places[graph.neighbor(row, j)];
                // A weight that is nearly nothing would slow every product with it, as a subnormal.
                float weight = conditional[row * k + j] < 1e-15f ? 0 : unit * conditional[row * k + j];
                others[next[places[row]]] = other;
                weights[next[places[row]]++] = weight;
                if (!mutual[row * k + j]) {
                    others[next[other]] = places[row];
                    weights[next[other]++] = weight;
                }
            }
        }
    }

    /** Returns a row's new number. */
    int place(int row) {
        return places[row];
    }

    /** Writes the pull of its neighbours on each point. */
    void pull(float[] positions, int dimensions, Tsne.Kernel kernel, float[] pulls, Context context) {
        Blocks.of(places.length, 16 * BATCH)
                .forEach(context, () -> new float[2][BATCH * mostLinks], (scratch, from, to) -> {
                    if (dimensions == 2 && kernel == Tsne.Kernel.STUDENT) {
                        for (int first = from; first < to; first += BATCH) {
                            pullInPlane(positions, first, Math.min(to, first + BATCH), scratch[0], scratch[1], pulls);
                        }
                    } else {
                        for (int point = from; point < to; point++) {
                            pullInGeneral(positions, dimensions, kernel, point, pulls);
                        }
                    }
                });
    }

    /** Gathers the neighbours of several points in one long loop, and then sums each point's with SIMD. */
    private void pullInPlane(float[] positions, int from, int to, float[] xs, float[] ys, float[] pulls) {
        gather(positions, starts[from], starts[to] - starts[from], xs, ys);
        float[] pair = new float[2];
        for (int point = from; point < to; point++) {
            System.arraycopy(positions, 2 * point, pair, 0, 2);
            ForceKernels.FORCES.attract(
                    xs,
                    ys,
                    starts[point] - starts[from],
                    weights,
                    starts[point],
                    starts[point + 1] - starts[point],
                    pair);
            System.arraycopy(pair, 0, pulls, 2 * point, 2);
        }
    }

    private void gather(float[] positions, int first, int count, float[] xs, float[] ys) {
        for (int i = 0; i < count; i++) {
            int at = 2 * others[first + i];
            xs[i] = positions[at];
            ys[i] = positions[at + 1];
        }
    }

    private void pullInGeneral(float[] positions, int dimensions, Tsne.Kernel kernel, int point, float[] pulls) {
        int own = point * dimensions;
        double sumX = 0;
        double sumY = 0;
        double sumZ = 0;
        for (int link = starts[point], end = starts[point + 1]; link < end; link++) {
            int at = others[link] * dimensions;
            double dx = positions[own] - positions[at];
            double dy = positions[own + 1] - positions[at + 1];
            double dz = dimensions == 2 ? 0 : positions[own + 2] - positions[at + 2];
            double strength = weights[link] * kernel.pull(dx * dx + dy * dy + dz * dz);
            sumX += strength * dx;
            sumY += strength * dy;
            sumZ += strength * dz;
        }
        pulls[own] = (float) sumX;
        pulls[own + 1] = (float) sumY;
        if (dimensions == 3) {
            pulls[own + 2] = (float) sumZ;
        }
    }

    /** Returns KL(P || Q) for a map whose kernel sums to Z. */
    double divergence(float[] positions, int dimensions, Tsne.Kernel kernel, double z, Context context) {
        double[] parts = new double[places.length];
        Blocks.of(parts.length, 256).forEach(context, (from, to) -> {
            for (int point = from; point < to; point++) {
                parts[point] = divergenceOf(point, positions, dimensions, kernel, z);
            }
        });
        return Math.max(0, Doubles.sum(parts));
    }

    private double divergenceOf(int point, float[] positions, int dimensions, Tsne.Kernel kernel, double z) {
        double sum = 0;
        for (int link = starts[point]; link < starts[point + 1]; link++) {
            double squared = VECTORS.squaredDistance(
                    positions, point * dimensions, positions, others[link] * dimensions, dimensions);
            sum += weights[link] == 0 ? 0 : weights[link] * (Math.log(weights[link] * z) + kernel.cost(squared));
        }
        return sum;
    }
}
