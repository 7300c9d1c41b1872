package io.latent.linalg.internal;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Sampling;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Leading eigenpairs of the covariance of many wide rows, at a fraction of the cost of forming it.
 *
 * <p>A sample's covariance gives a subspace. One pass over all rows gives the true covariance's action on that subspace,
 * which replaces the sample's there. The sample then stands in only outside the subspace, where it moves the leading
 * eigenvectors at second order. What the correction gained measures the error before it, and bounds the far smaller
 * error after it.
 */
final class CorrectedSample {
    /** The largest share of the kept variance that the last correction may have gained. */
    private static final double LARGEST_GAIN = 2e-3;

    private static final int SAMPLE_ROWS_PER_COLUMN = 16;
    private static final int MOST_PASSES = 2;
    // A kind of row that the sample should hold this many of is missed with a chance of e^-6.
    private static final int MISSED_SAMPLE_ROWS = 6;

    private final Matrix data;
    private final Frame frame;
    private final SplittableRandom random;
    private final Context context;

    record Result(Eigenpairs pairs, Moments moments) {}

    CorrectedSample(Matrix data, Frame frame, SplittableRandom random, Context context) {
        this.data = data;
        this.frame = frame;
        this.random = random;
        this.context = context;
    }

    /** Returns whether the sample and one pass take under two thirds of the products that the covariance takes. */
    static boolean pays(Matrix data, int count) {
        double columns = data.columns();
        double width = SubspaceIteration.widthFor(count, data.columns());
        return SAMPLE_ROWS_PER_COLUMN * columns / data.rows() + 4 * width / columns < 2.0 / 3;
    }

    /** Returns nothing if the sample proves a poor guide. */
    Optional<Result> solve(int count) {
        Matrix sample = data.select(Sampling.uniformly(data.rows(), SAMPLE_ROWS_PER_COLUMN * data.columns(), random));
        Tile covariance = Tiles.of(Moments.of(sample, frame, context.silent()).covariance());
        Tile start = Tile.zeros(SubspaceIteration.widthFor(count, data.columns()), data.columns());
        Tile basis = leading(covariance, start, count, 3e-2).vectors();
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            Moments moments = Moments.along(basis, data, frame, context);
            Tile image = moments.covarianceTimes(basis);
            double before = kept(
                    Eigenpairs.of(Tiles.toDoubles(Tiles.timesTransposed(image, basis)))
                            .values(),
                    count);
            correct(covariance, basis, image);
            Spectrum found = leading(covariance, basis, count, 2e-3);
            // Rows so rare that the sample may have none must not be far enough out to make a leading direction.
            double unseen = MISSED_SAMPLE_ROWS * moments.largestResidual() / sample.rows();
            if (!found.converged() || unseen > found.values()[count - 1]) {
                break;
            }
            if (kept(found.values(), count) <= before * (1 + LARGEST_GAIN)) {
                return Optional.of(new Result(found.pairs(), moments));
            }
            basis = found.vectors();
        }
        return Optional.empty();
    }

    private Spectrum leading(Tile covariance, Tile start, int count, double tolerance) {
        Panels packed = Panels.of(covariance);
        return new SubspaceIteration(vectors -> Tiles.times(vectors, packed, context), random, context)
                .run(start, Target.of(count, tolerance, SubspaceIteration.USUAL_ITERATIONS));
    }

    /** Makes the least symmetric change to the covariance after which it takes the basis V to the image. */
    private void correct(Tile covariance, Tile basis, Tile image) {
        // With E the error of V C, the change is F'V + V'F, where F = E - (E V') V / 2.
        Tiles.addScaled(-1, Tiles.times(basis, Panels.of(covariance), context), image);
        Tiles.addScaled(-0.5f, Tiles.times(Tiles.timesTransposed(image, basis), basis), image);
        Panels.of(basis).multiplyAdd(Tiles.transposed(image), covariance);
        Panels.of(image).multiplyAdd(Tiles.transposed(basis), covariance);
    }

    private static double kept(double[] variances, int count) {
        return Doubles.sum(Arrays.copyOf(variances, count));
    }
}
