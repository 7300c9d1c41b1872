package io.latent.linalg.internal;

import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The principal axes that are wanted: at most so many, and no more than keep a share of the variance.
 *
 * @param tolerance the largest residual of an iteration, as a share of its variance
 */
public record AxisGoal(int most, double share, double tolerance) {
    /** Up to this size, all eigenpairs cost less than iterating for some. */
    static final int LARGEST_DIRECT = 160;

    public static final double RESIDUAL = 1e-4;

    // A variance under this share of the largest is near the rounding of float32 products.
    private static final double FAINT = 1e-4;

    static boolean isFaint(double[] variances, int count) {
        return variances[count - 1] < FAINT * variances[0];
    }

    /** Returns how many are wanted, which is more than are known if those do not keep the share. */
    public int count(double[] variances, int known, double total) {
        double kept = 0;
        for (int count = 1; share < 1 && count <= known; count++) {
            kept += variances[count - 1];
            if (kept >= share * total) {
                return count;
            }
        }
        return most;
    }

    /** Finds them by iteration on a covariance matrix, or returns null where that would not pay or not serve. */
    @Nullable
    public Eigenpairs iterateOn(double[][] covariance, double total, SplittableRandom random, Context context) {
        int size = covariance.length;
        if (size <= LARGEST_DIRECT) {
            return null;
        }
        Panels packed = Panels.of(Tiles.of(covariance));
        SubspaceIteration iteration =
                new SubspaceIteration(vectors -> Tiles.times(vectors, packed, context), random, context);
        Spectrum found = widen(total, size / 3, (wanted, known) -> {
            Tile start = Tile.zeros(SubspaceIteration.widthFor(wanted, size), size);
            known.copyTo(start);
            return iteration.run(start, Target.of(wanted, tolerance, SubspaceIteration.USUAL_ITERATIONS));
        });
        return found != null && found.converged() && !isFaint(found.values(), found.values().length)
                ? found.pairs()
                : null;
    }

    /** Asks a solver for twice as many pairs, given those known, until they hold the goal. Null means too many. */
    @Nullable
    Spectrum widen(double total, int widest, BiFunction<Integer, Tile, Spectrum> solver) {
        Tile known = Tile.zeros(0, 0);
        for (int wanted = share < 1 ? Math.min(most, 24) : most;
                wanted <= widest;
                wanted = Math.min(most, 2 * wanted)) {
            Spectrum found = solver.apply(wanted, known);
            int count = count(found.values(), wanted, total);
            if (count <= wanted) {
                return found.first(count);
            }
            known = found.vectors();
        }
        return null;
    }
}
