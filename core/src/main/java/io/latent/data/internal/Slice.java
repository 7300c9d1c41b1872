package io.latent.data.internal;

import io.latent.data.Matrix;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some consecutive rows of a {@link SlicedMatrix}.
 *
 * @param id a number that no other slice has, from which its random choices can be seeded
 * @param given the rows' weights, or null if each is 1
 */
public record Slice(long id, Matrix matrix, double @Nullable [] given) implements Serializable {
    public double[] weights() {
        if (given != null) {
            return given;
        }
        double[] ones = new double[matrix.rows()];
        Arrays.fill(ones, 1);
        return ones;
    }

    /** Returns the slice with other values in its rows. */
    public Slice with(Matrix values) {
        return new Slice(id, values, given);
    }

    /** Returns the slice with each weight multiplied by a factor. */
    public Slice weighted(double factor) {
        return new Slice(id, matrix, Doubles.scaled(factor, weights()));
    }

    /** Returns the given rows. */
    public Slice select(int[] picks) {
        double[] all = given;
        return new Slice(
                id,
                matrix.select(picks),
                all == null
                        ? null
                        : Arrays.stream(picks).mapToDouble(row -> all[row]).toArray());
    }

    /** Returns the rows that have any weight. */
    Slice counted() {
        double[] weights = weights();
        return select(IntStream.range(0, weights.length)
                .filter(row -> weights[row] > 0)
                .toArray());
    }
}
