package io.latent.kernels;

import java.util.Arrays;

final class ScalarForces implements ForceKernels {
    @Override
    public void attract(float[] xs, float[] ys, int at, float[] weights, int from, int count, float[] point) {
        float sumX = 0;
        float sumY = 0;
        for (int i = 0; i < count; i++) {
            float dx = point[0] - xs[at + i];
            float dy = point[1] - ys[at + i];
            float strength = weights[from + i] / (1 + dx * dx + dy * dy);
            sumX += strength * dx;
            sumY += strength * dy;
        }
        point[0] = sumX;
        point[1] = sumY;
    }

    @Override
    public void repel(float[] targets, float[] sources, int count, int dimensions, float[] sums) {
        Arrays.fill(sums, 0);
        for (int at = 0; at < count * STRIDE; at += STRIDE) {
            for (int i = 0; i < GROUP; i++) {
                float dx = targets[i] - sources[at];
                float dy = targets[GROUP + i] - sources[at + 1];
                float dz = dimensions == 2 ? 0 : targets[2 * GROUP + i] - sources[at + 2];
                float w = 1 / (1 + dx * dx + dy * dy + dz * dz);
                float weight = sources[at + 3] * w;
                sums[i] += weight * w * dx;
                sums[GROUP + i] += weight * w * dy;
                sums[2 * GROUP + i] += weight * w * dz;
                sums[3 * GROUP + i] += weight;
            }
        }
    }
}
