package io.latent.model.internal;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.Reconstructor;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.stream.IntStream;

/** The anomaly score of a {@link Reconstructor}: each row's squared distance from its reconstruction. */
public final class ReconstructionErrors {
    private static final int CELLS_PER_BLOCK = 1 << 18;

    private ReconstructionErrors() {}

    /** Rebuilds a block of rows at a time, so that no second copy of the data is held. */
    public static double[] of(Reconstructor model, Matrix data, int columns, Context context) {
        data.requireUsable(columns, context);
        double[] errors = new double[data.rows()];
        Context alone = context.threads(1).silent();
        Blocks.of(data.rows(), Math.max(16, CELLS_PER_BLOCK / columns)).forEach(context, (from, to) -> {
            Matrix rebuilt =
                    model.reconstruct(data.select(IntStream.range(from, to).toArray()), alone);
            for (int row = from; row < to; row++) {
                errors[row] = Doubles.squaredDistance(data.row(row), rebuilt.row(row - from));
            }
        });
        return errors;
    }
}
