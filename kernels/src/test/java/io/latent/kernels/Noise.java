package io.latent.kernels;

import java.util.SplittableRandom;

/** Seeded operands for the kernels' tests. */
final class Noise {
    /** Lengths round every vector width and block size, most of them prime. */
    static final int[] LENGTHS = {0, 1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 61, 64, 67, 127, 131, 401, 1009};

    private final SplittableRandom random;

    Noise(long seed) {
        random = new SplittableRandom(seed);
    }

    float[] floats(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    /** Returns a window that has other values all round it. */
    Tile tile(int rows, int columns) {
        return new Tile(floats((rows + 1) * (columns + 3)), 2, rows, columns, columns + 3);
    }

    int[] picks(int count, int bound) {
        return random.ints(count, 0, bound).toArray();
    }
}
