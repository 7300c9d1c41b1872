package io.latent.distance.internal;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;

/** Scales rows to length 1, after which squared Euclidean distance is twice the cosine distance. */
public final class UnitRows {
    private UnitRows() {}

    /** Returns a float32 copy, sparse if the data is. A row of zeros stays zero. */
    public static Matrix of(Matrix data, Context context) {
        if (data instanceof SparseMatrix sparse) {
            return ofSparse(sparse);
        }
        FloatMatrix unit = FloatMatrix.zeros(data.rows(), data.columns(), context);
        Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .forEach(context, () -> new double[data.columns()], (cells, from, to) -> {
                    for (int row = from; row < to; row++) {
                        data.copyRow(row, cells);
                        double factor = inverse(Doubles.dot(cells, cells));
                        for (int column = 0; column < cells.length; column++) {
                            cells[column] *= factor;
                        }
                        unit.setRow(row, cells);
                    }
                });
        return unit;
    }

    private static Matrix ofSparse(SparseMatrix data) {
        float[] values = new float[data.entries()];
        for (int row = 0; row < data.rows(); row++) {
            double squares = 0;
            for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
                squares += Doubles.square(data.value(entry));
            }
            double factor = inverse(squares);
            for (int entry = data.start(row); entry < data.start(row + 1); entry++) {
                values[entry] = (float) (data.value(entry) * factor);
            }
        }
        return data.withValues(values);
    }

    private static double inverse(double squaredNorm) {
        return squaredNorm == 0 ? 0 : 1 / Math.sqrt(squaredNorm);
    }
}
