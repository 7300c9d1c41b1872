package io.latent.density;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Draws rows from a weighted sum of densities: first a part, and then a row from that part. */
final class Draws {
    private Draws() {}

    @FunctionalInterface
    interface Parts {
        double[] draw(int part, SplittableRandom random);
    }

    static Matrix of(int count, int columns, double[] weights, Parts parts, long seed, Context context) {
        if (count < 0) {
            throw InvalidInputException.of("the number of draws must be 0 or more, not %d", count);
        }
        double[] running = weights.clone();
        for (int part = 1; part < running.length; part++) {
            running[part] += running[part - 1];
        }
        DoubleMatrix rows = DoubleMatrix.zeros(count, columns, context);
        long[] seeds =
                new SplittableRandom(seed).longs(count / Matrix.ALIGNMENT + 1).toArray();
        Blocks.of(count, Matrix.ALIGNMENT).forEach(context, (from, to) -> {
            SplittableRandom random = new SplittableRandom(seeds[from / Matrix.ALIGNMENT]);
            for (int row = from; row < to; row++) {
                int found = Arrays.binarySearch(running, random.nextDouble(running[running.length - 1]));
                rows.setRow(row, parts.draw(found < 0 ? -found - 1 : found, random));
            }
        });
        return rows;
    }
}
