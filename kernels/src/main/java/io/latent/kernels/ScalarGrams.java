package io.latent.kernels;

import static io.latent.kernels.Panels.WIDTH;

import java.util.Arrays;

final class ScalarGrams implements GramKernels {
    @Override
    public void addImages(Tile a, float[] vectors, float[] images) {
        float[] scores = new float[WIDTH];
        for (int row = 0; row < a.rows(); row++) {
            Arrays.fill(scores, 0);
            for (int column = 0; column < a.columns(); column++) {
                addScaled(a.get(row, column), vectors, column * WIDTH, scores, 0);
            }
            for (int column = 0; column < a.columns(); column++) {
                addScaled(a.get(row, column), scores, 0, images, column * WIDTH);
            }
        }
    }

    @Override
    public void addImages(SparseTile a, float[] vectors, float[] offsets, float[] images) {
        for (int row = 0; row < a.rows(); row++) {
            float[] scores = offsets.clone();
            for (int entry = a.start(row); entry < a.end(row); entry++) {
                addScaled(a.values()[entry], vectors, a.indices()[entry] * WIDTH, scores, 0);
            }
            for (int entry = a.start(row); entry < a.end(row); entry++) {
                addScaled(a.values()[entry], scores, 0, images, a.indices()[entry] * WIDTH);
            }
        }
    }

    private static void addScaled(float factor, float[] source, int from, float[] target, int at) {
        for (int i = 0; i < WIDTH; i++) {
            target[at + i] += factor * source[from + i];
        }
    }
}
