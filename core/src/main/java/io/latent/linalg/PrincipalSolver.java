package io.latent.linalg;

import io.latent.data.Doubles;
import io.latent.data.Frame;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Panels;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds {@link PrincipalAxes} by the cheapest method that suits the data's shape. It needs two rows or more. */
public final class PrincipalSolver {
    private static final int WIDEST_COVARIANCE = 4096;
    // Up to this size, all eigenpairs cost less than iterating for some.
    private static final int LARGEST_DIRECT = 160;
    private static final double RESIDUAL = 1e-4;
    // A variance under this share of the largest is near the rounding of float32 products.
    private static final double FAINT = 1e-4;
    // And under this share of its columns' variances, it is the rounding of float32 values.
    private static final double ROUNDING = 1e-11;

    private final Matrix data;
    private final Frame frame;
    private final SplittableRandom random;
    private final Context context;

    public PrincipalSolver(Matrix data, SplittableRandom random, Context context) {
        this.data = data;
        this.random = random;
        this.context = context;
        frame = data instanceof SparseMatrix ? Frame.atZero(data, context) : Frame.central(data, context);
    }

    /** Returns the given number of axes, from all rows. */
    public PrincipalAxes leading(int count) {
        return solve(count, 1, RESIDUAL);
    }

    /** Returns axes that span nearly the leading subspace, for a use that needs no more. */
    public PrincipalAxes roughly(int count) {
        return solve(count, 1, 0.1);
    }

    /** Returns the fewest axes that keep a share of the variance. */
    public PrincipalAxes keeping(double share) {
        return solve(Math.min(data.rows(), data.columns()), share, RESIDUAL);
    }

    /** Returns the given number of axes by {@link CorrectedSample} where that saves time and passes its checks. */
    public PrincipalAxes leadingFromSample(int count) {
        if (!needsIteration() && CorrectedSample.pays(data, count)) {
            Optional<CorrectedSample.Result> found =
                    new CorrectedSample(data, Frame.of(data, context), random, context).solve(count);
            if (found.isPresent() && !isFaint(found.get().pairs().values(), count)) {
                Moments moments = found.get().moments();
                Eigenpairs pairs = found.get().pairs().first(count);
                return axes(
                        moments.mean(), pairs, moments.totalVariance(), PrincipalAxes.Method.CORRECTED_SAMPLE, true);
            }
        }
        return leading(count);
    }

    private boolean needsIteration() {
        boolean dwarfsRows = data.columns() > Math.max(LARGEST_DIRECT, 4L * data.rows());
        int widest = data instanceof SparseMatrix ? LARGEST_DIRECT : WIDEST_COVARIANCE;
        return dwarfsRows || data.columns() > widest;
    }

    private PrincipalAxes solve(int most, double share, double tolerance) {
        Goal goal = new Goal(most, share, tolerance);
        return needsIteration() ? byIteration(goal) : byCovariance(goal);
    }

    /** At most so many axes, and no more than keep the share. */
    private record Goal(int most, double share, double tolerance) {
        int count(double[] variances, int known, double total) {
            double kept = 0;
            for (int count = 1; share < 1 && count <= known; count++) {
                kept += variances[count - 1];
                if (kept >= share * total) {
                    return count;
                }
            }
            return most;
        }
    }

    private PrincipalAxes byCovariance(Goal goal) {
        Moments moments = Moments.of(data, frame, context);
        double[][] covariance = moments.covariance();
        double total = 0;
        for (int column = 0; column < covariance.length; column++) {
            total += Math.max(0, covariance[column][column]);
        }
        Eigenpairs pairs = null;
        if (covariance.length > LARGEST_DIRECT) {
            Panels packed = Panels.of(Tiles.of(covariance));
            Spectrum found = widen(
                    (wanted, known) -> iterate(packed, wanted, known, goal.tolerance),
                    goal,
                    total,
                    covariance.length / 3);
            pairs = found != null && found.converged() && !isFaint(found.values(), found.values().length)
                    ? found.pairs()
                    : null;
        }
        if (pairs == null) {
            pairs = allPairs(covariance, moments.mean(), goal, total);
        }
        return axes(moments.mean(), pairs, total, PrincipalAxes.Method.COVARIANCE, true);
    }

    private Eigenpairs allPairs(double[][] covariance, double[] mean, Goal goal, double total) {
        Eigenpairs pairs = Eigenpairs.of(covariance);
        int count = goal.count(pairs.values(), goal.most, total);
        if (!isFaint(pairs.values(), count)) {
            return pairs.first(count);
        }
        // Along the rough axes each variance is summed apart from the larger ones, and so keeps its own digits.
        Matrix scores = new LinearMap(mean, pairs.vectors(), new double[mean.length]).apply(data, context);
        Frame scaled = Frame.around(new double[mean.length], data.largestMagnitude(context));
        Eigenpairs inner =
                Eigenpairs.of(Moments.of(scores, scaled, context).covariance()).first(count);
        for (int i = 0; i < count; i++) {
            double[] axis = new double[mean.length];
            double reference = 0;
            for (int j = 0; j < axis.length; j++) {
                Doubles.addScaled(inner.vectors()[i][j], pairs.vectors()[j], axis);
            }
            for (int j = 0; j < axis.length; j++) {
                reference += axis[j] * axis[j] * covariance[j][j];
            }
            inner.vectors()[i] = axis;
            if (inner.values()[i] < Math.max(ROUNDING * reference, 1e-15 * total)) {
                inner.values()[i] = 0;
            }
        }
        return inner;
    }

    private PrincipalAxes byIteration(Goal goal) {
        Spread spread = spread();
        SymmetricOperator scatter = Gram.of(data, Frame.around(spread.mean, data.largestMagnitude(context)), context);
        EigenSolver solver = EigenSolver.lanczos(EigenSolver.Kind.GRAM, goal.tolerance);
        double degrees = data.rows() - 1;
        Spectrum found = Objects.requireNonNull(widen(
                (wanted, known) -> solver.solve(scatter, wanted, random, context),
                goal,
                spread.total * degrees,
                goal.most));
        Eigenpairs pairs =
                new Eigenpairs(Doubles.scaled(1 / degrees, found.values()), Tiles.toDoubles(found.vectors()));
        return axes(spread.mean, pairs, spread.total, PrincipalAxes.Method.ITERATION, found.converged());
    }

    /** The mean, and the sum of the columns' variances in the frame. */
    private record Spread(double[] mean, double total) {}

    private Spread spread() {
        if (!(data instanceof SparseMatrix sparse)) {
            Moments moments = Moments.along(Tile.zeros(1, data.columns()), data, frame, context);
            return new Spread(moments.mean(), moments.totalVariance());
        }
        double[] mean = new double[data.columns()];
        double squares = 0;
        for (int entry = 0; entry < sparse.entries(); entry++) {
            mean[sparse.index(entry)] += sparse.value(entry) / (double) data.rows();
            squares += Doubles.square(sparse.value(entry));
        }
        double total = Math.max(0, squares - data.rows() * Doubles.dot(mean, mean)) / (data.rows() - 1);
        return new Spread(mean, total * Doubles.square(frame.scale()));
    }

    /** Iterates on a covariance matrix, from the vectors that are known. */
    private Spectrum iterate(Panels covariance, int wanted, Tile known, double tolerance) {
        Tile start = Tile.zeros(SubspaceIteration.widthFor(wanted, data.columns()), data.columns());
        known.copyTo(start);
        return new SubspaceIteration(vectors -> Tiles.times(vectors, covariance, context), random, context)
                .run(start, Target.of(wanted, tolerance, 97));
    }

    /** Doubles the number of pairs until they hold the goal, and gives up past the most that are worth it. */
    private @Nullable Spectrum widen(BiFunction<Integer, Tile, Spectrum> solver, Goal goal, double total, int widest) {
        Tile known = Tile.zeros(0, data.columns());
        for (int wanted = goal.share < 1 ? Math.min(goal.most, 24) : goal.most; wanted <= widest; ) {
            Spectrum found = solver.apply(wanted, known);
            int count = goal.count(found.values(), wanted, total);
            if (count <= wanted) {
                return found.first(count);
            }
            known = found.vectors();
            wanted = Math.min(goal.most, 2 * wanted);
        }
        return null;
    }

    private static boolean isFaint(double[] variances, int count) {
        return variances[count - 1] < FAINT * variances[0];
    }

    private PrincipalAxes axes(
            double[] mean, Eigenpairs pairs, double total, PrincipalAxes.Method method, boolean converged) {
        double unit = 1 / Doubles.square(frame.scale());
        double[] variances = new double[pairs.values().length];
        double[][] axes = new double[variances.length][];
        for (int i = 0; i < axes.length; i++) {
            variances[i] = Math.max(0, pairs.values()[i]) * unit;
            axes[i] = Eigenpairs.withStableSign(Doubles.normalised(pairs.vectors()[i]));
        }
        return new PrincipalAxes(mean, variances, axes, total * unit, method, converged);
    }
}
