package io.latent.manifold;

import static io.latent.kernels.ForceKernels.STRIDE;

import java.util.Arrays;

/** A growing list of the positions and masses that repel a point, laid out for {@link io.latent.kernels.ForceKernels}. */
final class Sources {
    private float[] values = new float[256 * STRIDE];
    private int count;

    float[] values() {
        return values;
    }

    int count() {
        return count;
    }

    void clear() {
        count = 0;
    }

    void add(float[] from, int first, int end) {
        makeRoom(end - first);
        System.arraycopy(from, first * STRIDE, values, count * STRIDE, (end - first) * STRIDE);
        count += end - first;
    }

    void addOne(float[] from, int index) {
        makeRoom(1);
        System.arraycopy(from, index * STRIDE, values, count++ * STRIDE, STRIDE);
    }

    private void makeRoom(int more) {
        if ((count + more) * STRIDE > values.length) {
            values = Arrays.copyOf(values, 2 * (count + more) * STRIDE);
        }
    }
}
