package io.latent.linalg;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.Doubles;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.function.UnaryOperator;

/** Multiplies vectors by the covariance of sparse rows, which are centred implicitly and so stay sparse. */
final class SparseCovariance implements UnaryOperator<Tile> {
    private final SparseMatrix data;
    private final SparseMatrix transpose;
    private final Context context;
    private final double[] mean;
    private final double totalVariance;

    SparseCovariance(SparseMatrix data, Context context) {
        this.data = data;
        this.context = context;
        transpose = data.transpose();
        mean = new double[data.columns()];
        double squares = 0;
        for (int row = 0; row < data.rows(); row++) {
            data.addRow(row, 1.0 / data.rows(), mean);
        }
        for (int entry = 0; entry < data.entries(); entry++) {
            squares += Doubles.square(data.value(entry));
        }
        totalVariance = Math.max(0, squares - data.rows() * Doubles.dot(mean, mean)) / (data.rows() - 1);
    }

    double[] mean() {
        return mean;
    }

    double totalVariance() {
        return totalVariance;
    }

    @Override
    public Tile apply(Tile vectors) {
        Panels basis = Panels.ofTransposed(vectors);
        float[] meanScores = Tiles.times(Tiles.of(new double[][] {mean}), basis).data();
        Tile scores = times(data, basis);
        float factor = 1f / (float) (data.rows() - 1);
        for (int row = 0; row < scores.rows(); row++) {
            int at = scores.start(row);
            VECTORS.shiftAndScale(scores.data(), at, meanScores, factor, scores.data(), at, scores.columns());
        }
        // The centred scores sum to zero, so the second factor needs no centring.
        return Tiles.transposed(times(transpose, Panels.of(scores)));
    }

    private Tile times(SparseMatrix a, Panels b) {
        Tile c = Tile.zeros(a.rows(), b.columns());
        Blocks.of(a.rows(), Matrix.ALIGNMENT)
                .forEach(context, (from, to) -> b.multiplyAdd(a.tile(from, to), c.rowRange(from, to)));
        return c;
    }
}
