package io.latent.linalg.internal;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The leading eigenpairs of an operator, by shifted subspace iteration with Rayleigh-Ritz steps (Rutishauser, 1970).
 * From a Gaussian start it is the randomised method of Halko, Martinsson and Tropp (2011), and with one vector it is
 * power iteration. Vectors are the rows of a tile.
 */
public final class SubspaceIteration {
    /** After so many, a direct solver would have cost less. */
    static final int USUAL_ITERATIONS = 97;

    private static final int STEPS_PER_CHECK = 4;

    private final UnaryOperator<Tile> operator;
    private final SplittableRandom random;
    private final Context context;

    public SubspaceIteration(UnaryOperator<Tile> operator, SplittableRandom random, Context context) {
        this.operator = operator;
        this.random = random;
        this.context = context;
    }

    /** Returns how many vectors to carry for the wanted ones: the spare ones widen the gap that sets the pace. */
    static int widthFor(int wanted, int size) {
        return Math.min(size, (wanted + Math.max(8, wanted / 4) + 15) / 16 * 16);
    }

    /**
     * Returns the pairs of the whole subspace, of which only the wanted ones were checked.
     *
     * @param start is overwritten; rows of zeros are drawn at random
     */
    public Spectrum run(Tile start, Target target) {
        Tile basis = Basis.orthonormalise(start, random, context);
        List<Double> history = new ArrayList<>();
        while (true) {
            Tile image = operator.apply(basis);
            Eigenpairs ritz = target.ranked(Tiles.toDoubles(Tiles.timesTransposed(image, basis)));
            Tile rotation = Tiles.of(ritz.vectors());
            basis = Tiles.times(rotation, basis);
            image = Tiles.times(rotation, image);
            double[] residuals = residuals(ritz.values(), basis, image, target.count());
            double worst = target.worst(ritz.values(), residuals);
            history.add(worst);
            boolean converged = basis.rows() == basis.columns() || meets(target, ritz.values(), residuals);
            if (converged || history.size() >= target.maxIterations()) {
                return new Spectrum(ritz.values(), basis, residuals, history, converged);
            }
            // Centring the unwanted part of the spectrum on zero halves its radius.
            boolean shifts = target.kind() == EigenSolver.Kind.GRAM && basis.rows() > target.count();
            float shift = shifts ? (float) Math.max(0, ritz.values()[basis.rows() - 1] / 2) : 0;
            int steps = Math.min(STEPS_PER_CHECK, target.maxIterations() - history.size());
            for (int step = 0; step < steps; step++) {
                context.checkCancelled();
                image = step == 0 ? image : operator.apply(basis);
                Tiles.addScaled(-shift, basis, image);
                basis = Basis.orthonormalise(image, random, context);
            }
            history.addAll(Collections.nCopies(steps - 1, worst));
        }
    }

    private static double[] residuals(double[] values, Tile basis, Tile image, int wanted) {
        double[] norms = new double[wanted];
        for (int i = 0; i < wanted; i++) {
            float[] residual = Arrays.copyOfRange(image.data(), image.start(i), image.start(i) + image.columns());
            VECTORS.addScaled((float) -values[i], basis.data(), basis.start(i), residual, 0, residual.length);
            norms[i] = Math.sqrt(VECTORS.dot(residual, 0, residual, 0, residual.length));
        }
        return norms;
    }

    private static boolean meets(Target target, double[] values, double[] residuals) {
        double noise = target.tolerance() == 0 ? 0 : target.noise(values);
        for (int i = 0; i < residuals.length; i++) {
            if (residuals[i] > target.tolerance() * Math.abs(values[i]) + noise) {
                return false;
            }
        }
        return true;
    }
}
