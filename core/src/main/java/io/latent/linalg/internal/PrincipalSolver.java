package io.latent.linalg.internal;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;

/** Finds {@link PrincipalAxes} by the cheapest method that suits the data's shape. It needs two rows or more. */
public final class PrincipalSolver {
    private static final int WIDEST_COVARIANCE = 4096;
    // A variance under this share of its columns' variances is the rounding of float32 values.
    private static final double ROUNDING = 1e-11;

    private final SlicedMatrix data;
    private final Frame frame;
    private final SplittableRandom random;
    private final Context context;

    public PrincipalSolver(Matrix data, SplittableRandom random, Context context) {
        this(SlicedMatrix.of(data, context), random, context);
    }

    public PrincipalSolver(SlicedMatrix data, SplittableRandom random, Context context) {
        this.data = data;
        this.random = random;
        this.context = context;
        frame = data.isSparse() ? data.around(new double[data.columns()]) : data.centralFrame(context);
    }

    /** Returns the given number of axes, from all rows. */
    public PrincipalAxes leading(int count) {
        return solve(count, 1, AxisGoal.RESIDUAL);
    }

    /** Returns axes that span nearly the leading subspace, for a use that needs no more. */
    public PrincipalAxes roughly(int count) {
        return solve(count, 1, 0.1);
    }

    /** Returns the fewest axes that keep a share of the variance. */
    public PrincipalAxes keeping(double share) {
        return solve(Math.min(data.rows(), data.columns()), share, AxisGoal.RESIDUAL);
    }

    /** Returns the given number of axes by {@link CorrectedSample} where the rows are in memory, and it saves time and passes its checks. */
    public PrincipalAxes leadingFromSample(int count) {
        Matrix whole = data.slices().whole().map(Slice::matrix).orElse(null);
        if (whole != null && !needsIteration() && CorrectedSample.pays(whole, count)) {
            Optional<CorrectedSample.Result> found =
                    new CorrectedSample(whole, Frame.of(whole, context), random, context).solve(count);
            if (found.isPresent() && !AxisGoal.isFaint(found.get().pairs().values(), count)) {
                Moments moments = found.get().moments();
                Eigenpairs pairs = found.get().pairs().first(count);
                return axes(
                        moments.mean(), pairs, moments.totalVariance(), PrincipalAxes.Method.CORRECTED_SAMPLE, true);
            }
        }
        return leading(count);
    }

    private boolean needsIteration() {
        boolean dwarfsRows = data.columns() > Math.max(AxisGoal.LARGEST_DIRECT, 4L * data.rows());
        int widest = data.isSparse() ? AxisGoal.LARGEST_DIRECT : WIDEST_COVARIANCE;
        return dwarfsRows || data.columns() > widest;
    }

    private PrincipalAxes solve(int most, double share, double tolerance) {
        AxisGoal goal = new AxisGoal(most, share, tolerance);
        return needsIteration() ? byIteration(goal) : byCovariance(goal);
    }

    private PrincipalAxes byCovariance(AxisGoal goal) {
        Moments moments = Moments.of(data, frame, context);
        double[][] covariance = moments.covariance();
        double total = 0;
        for (int column = 0; column < covariance.length; column++) {
            total += Math.max(0, covariance[column][column]);
        }
        Eigenpairs pairs = goal.iterateOn(covariance, total, random, context);
        if (pairs == null) {
            pairs = allPairs(covariance, moments.mean(), goal, total);
        }
        return axes(moments.mean(), pairs, total, PrincipalAxes.Method.COVARIANCE, true);
    }

    private Eigenpairs allPairs(double[][] covariance, double[] mean, AxisGoal goal, double total) {
        Eigenpairs pairs = Eigenpairs.of(covariance);
        int count = goal.count(pairs.values(), goal.most(), total);
        if (!AxisGoal.isFaint(pairs.values(), count)) {
            return pairs.first(count);
        }
        // Along the rough axes each variance is summed apart from the larger ones, and so keeps its own digits.
        double[][] rough = pairs.vectors();
        double[] zero = new double[mean.length];
        Frame scaled = data.around(zero);
        Moments scores = data.slices()
                .reduce(
                        (slice, local) -> Moments.of(
                                new LinearMap(mean, rough, zero).apply(slice.matrix(), local), scaled, local),
                        Moments::merge,
                        context);
        Eigenpairs inner = Eigenpairs.of(scores.covariance()).first(count);
        for (int i = 0; i < count; i++) {
            double[] axis = new double[mean.length];

            for (int j = 0; j < axis.length; j++) {
                Doubles.addScaled(inner.vectors()[i][j], pairs.vectors()[j], axis);
            }

            inner.vectors()[i] = axis;
        }
        inner.clearRounding(covariance, ROUNDING);
        return inner;
    }

    private PrincipalAxes byIteration(AxisGoal goal) {
        Spread spread = spread();
        SymmetricOperator scatter = Gram.of(data, data.around(spread.mean), context);
        EigenSolver solver = EigenSolver.lanczos(EigenSolver.Kind.GRAM, goal.tolerance());
        double degrees = data.rows() - 1;
        Spectrum found = Objects.requireNonNull(goal.widen(
                spread.total * degrees,
                goal.most(),
                (wanted, known) -> solver.solve(scatter, wanted, random, context)));
        Eigenpairs pairs =
                new Eigenpairs(Doubles.scaled(1 / degrees, found.values()), Tiles.toDoubles(found.vectors()));
        return axes(spread.mean, pairs, spread.total, PrincipalAxes.Method.ITERATION, found.converged());
    }

    /** The mean, and the sum of the columns' variances in the frame. */
    private record Spread(double[] mean, double total) {}

    private Spread spread() {
        Frame shared = frame;
        if (!data.isSparse()) {
            Tile none = Tile.zeros(1, data.columns());
            Moments moments = data.slices()
                    .reduce(
                            (slice, local) -> Moments.along(none, slice.matrix(), shared, local),
                            Moments::merge,
                            context);
            return new Spread(moments.mean(), moments.totalVariance());
        }
        int rows = data.rows();
        double[][] sums = data.slices().sumRows((slice, local) -> sums((SparseMatrix) slice.matrix(), rows), context);
        double[] mean = sums[0];
        double total = Math.max(0, sums[1][0] - rows * Doubles.dot(mean, mean)) / (rows - 1);
        return new Spread(mean, total * Doubles.square(frame.scale()));
    }

    /** Returns what some rows add to the mean of all, and then the sum of their squares. */
    private static double[][] sums(SparseMatrix sparse, double allRows) {
        double[] mean = new double[sparse.columns()];
        double squares = 0;
        for (int entry = 0; entry < sparse.entries(); entry++) {
            mean[sparse.index(entry)] += sparse.value(entry) / allRows;
            squares += Doubles.square(sparse.value(entry));
        }
        return new double[][] {mean, {squares}};
    }

    private PrincipalAxes axes(
            double[] mean, Eigenpairs pairs, double total, PrincipalAxes.Method method, boolean converged) {
        return PrincipalAxes.of(mean, pairs, total, 1 / Doubles.square(frame.scale()), method, converged);
    }
}
