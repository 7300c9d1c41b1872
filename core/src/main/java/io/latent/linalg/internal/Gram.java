package io.latent.linalg.internal;

import io.latent.data.internal.Frame;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.kernels.Tile;
import io.latent.linalg.LinearOperator;
import io.latent.linalg.SymmetricOperator;
import io.latent.parallel.Context;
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
                Tile between = Tile.zeros(vectors.rows(), operator.rows());
                operator.times(vectors, between);
                images.fill(0);
                operator.transposeTimes(between, images);
            }
        };
    }
}
