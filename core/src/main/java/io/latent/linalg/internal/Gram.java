package io.latent.linalg.internal;

import io.latent.data.internal.Frame;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.kernels.Tile;
import io.latent.linalg.LinearOperator;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Optional;

/** The operator A'A, which is never formed. Its eigenvalues are the squares of A's singular values. */
public final class Gram {
    private Gram() {}

    /** Returns the operator of rows in a frame. Sparse rows stay sparse; their origin must be 0 or their mean. */
    public static SymmetricOperator of(SlicedMatrix data, Frame frame, Context context) {
        Optional<Slice> whole = data.slices().whole();
        return whole.isPresent()
                ? new MatrixGram(whole.get().matrix(), frame, context)
                : new SummedGram(data, frame, context);
    }

    public static SymmetricOperator of(LinearOperator operator) {
        return new SymmetricOperator() {
            @Override
            public int size() {
                return operator.columns();
            }

            @Override
            public void apply(Tile vectors, Tile images) {
                float[][] given = new float[vectors.rows()][];
                Arrays.setAll(
                        given, i -> Arrays.copyOfRange(vectors.data(), vectors.start(i), vectors.start(i) + size()));
                float[][] between = new float[given.length][operator.rows()];
                float[][] back = new float[given.length][size()];
                operator.times(given, between);
                operator.transposeTimes(between, back);
                for (int i = 0; i < back.length; i++) {
                    System.arraycopy(back[i], 0, images.data(), images.start(i), size());
                }
            }
        };
    }
}
