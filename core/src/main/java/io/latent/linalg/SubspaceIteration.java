package io.latent.linalg;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The leading eigenpairs of a positive semi-definite operator, by shifted subspace iteration with Rayleigh-Ritz steps
 * (Rutishauser, 1970). Vectors are the rows of a tile.
 */
final class SubspaceIteration {
    // Float32 products leave a residual of about this share of the largest eigenvalue.
    private static final double ROUNDING = 2e-6;
    private static final int STEPS_PER_CHECK = 4;

    private final UnaryOperator<Tile> operator;
    private final SplittableRandom random;
    private final Context context;

    /** The pairs of the whole subspace, of which only the wanted ones were checked. */
    record Result(double[] values, Tile vectors, boolean converged) {
        Eigenpairs pairs() {
            return new Eigenpairs(values, Tiles.toDoubles(vectors));
        }
    }

    SubspaceIteration(UnaryOperator<Tile> operator, SplittableRandom random, Context context) {
        this.operator = operator;
        this.random = random;
        this.context = context;
    }

    /** Returns how many vectors to carry for the wanted ones: the spare ones widen the gap that sets the pace. */
    static int widthFor(int wanted, int size) {
        return Math.min(size, (wanted + Math.max(8, wanted / 4) + 15) / 16 * 16);
    }

    /**
     * Iterates until each wanted residual is under the tolerance times its eigenvalue.
     *
     * @param start is overwritten; rows of zeros are drawn at random
     */
    Result run(Tile start, int wanted, double tolerance, int mostChecks) {
        Tile basis = orthonormalise(start);
        for (int check = 1; ; check++) {
            Tile image = operator.apply(basis);
            Eigenpairs ritz = Eigenpairs.of(Tiles.toDoubles(Tiles.timesTransposed(image, basis)));
            Tile rotation = Tiles.of(ritz.vectors());
            basis = Tiles.times(rotation, basis);
            image = Tiles.times(rotation, image);
            boolean converged = hasConverged(ritz.values(), basis, image, wanted, tolerance);
            if (converged || check == mostChecks) {
                return new Result(ritz.values(), basis, converged);
            }
            // Centring the unwanted part of the spectrum on zero halves its radius.
            float shift = (float) Math.max(0, ritz.values()[basis.rows() - 1] / 2);
            for (int step = 0; step < STEPS_PER_CHECK; step++) {
                context.checkCancelled();
                image = step == 0 ? image : operator.apply(basis);
                Tiles.addScaled(-shift, basis, image);
                basis = orthonormalise(image);
            }
        }
    }

    private static boolean hasConverged(double[] values, Tile basis, Tile image, int wanted, double tolerance) {
        for (int i = 0; i < wanted; i++) {
            float[] residual = Arrays.copyOfRange(image.data(), image.start(i), image.start(i) + image.columns());
            VECTORS.addScaled((float) -values[i], basis.data(), basis.start(i), residual, 0, residual.length);
            double norm = Math.sqrt(VECTORS.dot(residual, 0, residual, 0, residual.length));
            if (norm > tolerance * values[i] + ROUNDING * values[0]) {
                return false;
            }
        }
        return true;
    }

    /** Gram-Schmidt in place, repeated while a row shrinks much. A row that vanishes is drawn anew. */
    private Tile orthonormalise(Tile rows) {
        float[] cells = rows.data();
        int length = rows.columns();
        for (int row = 0; row < rows.rows(); row++) {
            int at = rows.start(row);
            float before = rows.squaredNorm(row);
            for (int attempt = 1; ; attempt++) {
                if (!(before > 1e-30f) || attempt % 4 == 0) {
                    for (int column = 0; column < length; column++) {
                        cells[at + column] = (float) (random.nextDouble() - 0.5);
                    }
                    before = rows.squaredNorm(row);
                }
                for (int other = 0; other < row; other++) {
                    float overlap = VECTORS.dot(cells, rows.start(other), cells, at, length);
                    VECTORS.addScaled(-overlap, cells, rows.start(other), cells, at, length);
                }
                float after = rows.squaredNorm(row);
                boolean settled = after > before / 4;
                before = after;
                if (settled) {
                    break;
                }
            }
            VECTORS.shiftAndScale(cells, at, new float[length], (float) (1 / Math.sqrt(before)), cells, at, length);
        }
        return rows;
    }
}
