package io.latent.manifold;

import static io.latent.kernels.ForceKernels.FORCES;
import static io.latent.kernels.ForceKernels.GROUP;
import static io.latent.kernels.ForceKernels.STRIDE;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;

/**
 * One thread's means of summing the push of a whole map on a group of nearby targets. The group shares one walk of the
 * tree (Barnes, 1990), which leaves a flat list that is summed with SIMD.
 */
final class Repulsion {
    private final MapTree tree;
    private final Tsne.Kernel kernel;
    private final float angle;
    private final Sources sources = new Sources();
    private final float[] box = new float[6];
    private final float[] targets = new float[3 * GROUP];
    private final float[] sums = new float[4 * GROUP];
    private final float[] weights = new float[GROUP];

    /** Takes the largest ratio of a cell's size to its distance at which it acts as one point. With 0, none does. */
    Repulsion(MapTree tree, Tsne.Kernel kernel, float angle) {
        this.tree = tree;
        this.kernel = kernel;
        this.angle = angle;
    }

    /** Writes each row's push, and returns Z: the sum of the kernel over all ordered pairs. */
    static double onAll(MapTree tree, Tsne.Kernel kernel, float angle, float[] pushes, Context context) {
        double[] totals = new double[(tree.size() + GROUP - 1) / GROUP];
        Blocks.of(totals.length, 2)
                .forEach(context, () -> new Repulsion(tree, kernel, angle), (repulsion, from, to) -> {
                    for (int group = from; group < to; group++) {
                        totals[group] =
                                repulsion.onPlaces(group * GROUP, Math.min(tree.size(), (group + 1) * GROUP), pushes);
                    }
                });
        // Each point met itself, at distance 0.
        return Math.max(Doubles.sum(totals) - tree.size(), 1e-6 * tree.size());
    }

    private double onPlaces(int from, int to, float[] pushes) {
        int dimensions = tree.dimensions();
        for (int place = from; place < to; place++) {
            for (int axis = 0; axis < dimensions; axis++) {
                aim(place - from, axis, tree.coordinate(place, axis));
            }
        }
        tree.bound(from, to, box, 0);
        tree.collect(box, kernel, angle, sources);
        sum();
        double total = 0;
        for (int place = from; place < to; place++) {
            for (int axis = 0; axis < dimensions; axis++) {
                pushes[tree.row(place) * dimensions + axis] = push(place - from, axis);
            }
            total += sums[3 * GROUP + place - from];
        }
        return total;
    }

    /** Returns the push on one point that is not part of the map, and keeps the sources for {@link #onNearby}. */
    double[] onNew(double[] point, float reach) {
        for (int axis = 0; axis < point.length; axis++) {
            box[axis] = (float) point[axis] - reach;
            box[3 + axis] = (float) point[axis] + reach;
        }
        tree.collect(box, kernel, angle, sources);
        return onNearby(point);
    }

    /** Returns the push on a point within reach of the last that was given to {@link #onNew}. */
    double[] onNearby(double[] point) {
        float[] values = sources.values();
        double z = point.length == 3 ? point[2] : 0;
        double[] push = new double[3];
        for (int at = 0; at < sources.count() * STRIDE; at += STRIDE) {
            double dx = point[0] - values[at];
            double dy = point[1] - values[at + 1];
            double dz = z - values[at + 2];
            double strength = values[at + 3] * kernel.push(dx * dx + dy * dy + dz * dz);
            push[0] += strength * dx;
            push[1] += strength * dy;
            push[2] += strength * dz;
        }
        return push;
    }

    private void aim(int target, int axis, float coordinate) {
        targets[axis * GROUP + target] = coordinate;
    }

    private float push(int target, int axis) {
        return sums[axis * GROUP + target];
    }

    private void sum() {
        if (kernel == Tsne.Kernel.STUDENT) {
            FORCES.repel(targets, sources.values(), sources.count(), tree.dimensions(), sums);
            return;
        }
        Arrays.fill(sums, 0);
        for (int source = 0; source < sources.count(); source++) {
            addGaussian(sources.values(), source * STRIDE);
        }
    }

    private void addGaussian(float[] values, int at) {
        for (int i = 0; i < GROUP; i++) {
            float dx = targets[i] - values[at];
            float dy = targets[GROUP + i] - values[at + 1];
            float dz = targets[2 * GROUP + i] - values[at + 2];
            weights[i] = -(dx * dx + dy * dy + dz * dz);
        }
        VECTORS.exp(weights, 0, GROUP);
        for (int i = 0; i < GROUP; i++) {
            float weight = values[at + 3] * weights[i];
            sums[i] += weight * (targets[i] - values[at]);
            sums[GROUP + i] += weight * (targets[GROUP + i] - values[at + 1]);
            sums[2 * GROUP + i] += weight * (targets[2 * GROUP + i] - values[at + 2]);
            sums[3 * GROUP + i] += weight;
        }
    }
}
