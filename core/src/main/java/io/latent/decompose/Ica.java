package io.latent.decompose;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.linalg.internal.Eigenpairs;
import io.latent.linalg.internal.PrincipalAxes;
import io.latent.linalg.internal.PrincipalSolver;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Independent component analysis by FastICA (Hyvarinen, 1999): unmixes columns that are weighted sums of independent,
 * non-Gaussian sources.
 *
 * <p>The rows are first whitened along their k leading principal axes, which discards noise when k is below the number
 * of columns. Each unit w then moves to {@code E[z g(w.z)] - E[g'(w.z)] w} until it stops turning. An iteration costs
 * 2 x rows x k^2. Sources have variance 1, and come loudest first, each with its largest mixing weight positive. Data
 * of lower rank than k gives as many sources as its rank, and the report says so.
 */
public final class Ica extends MatrixEstimator<IcaModel, Ica> implements Distributable<SlicedMatrix, IcaModel> {
    /** How the units are kept orthogonal. */
    public enum Solver {
        /** All move at once, and are then decorrelated symmetrically. */
        PARALLEL,
        /** Each is found in turn, orthogonal to those before it. */
        DEFLATION
    }

    /** The measure of non-Gaussianity, G, whose derivative is g. */
    public enum Contrast {
        /** log cosh y: a good choice for most sources. */
        LOGCOSH,
        /** -exp(-y^2 / 2): the least moved by outliers. */
        EXP,
        /** y^4 / 4: the kurtosis. */
        CUBE
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of sources; auto is the rank of the data");
    static final Option<Solver> SOLVER =
            Option.choice("solver", Solver.PARALLEL, "Find the sources together, or in turn");
    static final Option<Contrast> CONTRAST = Option.choice("contrast", Contrast.LOGCOSH, "Measure of non-Gaussianity");
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when 1 - cos of every unit's turn is below this")
            .byDefault(1e-6);
    static final Option<Integer> MAX_ITERATIONS = Option.integer(
                    "max-iterations", 1, "Most passes over all rows; for deflation, for each source")
            .byDefault(500);

    public static final Algorithm<Matrix, IcaModel> ALGORITHM = new Algorithm<>(
            "ica", Matrix.class, List.of(K, SOLVER, CONTRAST, TOLERANCE, MAX_ITERATIONS), Ica::new, IcaModel::read);

    private Ica(Options options) {
        super(options);
    }

    public static Ica of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that finds as many sources as the data's rank. */
    public static Ica defaults() {
        return new Ica(ALGORITHM.defaults());
    }

    /** Sets the number of sources. */
    public Ica k(int k) {
        return with(K, k);
    }

    public Ica solver(Solver solver) {
        return with(SOLVER, solver);
    }

    public Ica contrast(Contrast contrast) {
        return with(CONTRAST, contrast);
    }

    public Ica tolerance(double tolerance) {
        return with(TOLERANCE, tolerance);
    }

    public Ica maxIterations(int count) {
        return with(MAX_ITERATIONS, count);
    }

    @Override
    protected Fitted<IcaModel> train(Matrix data, Context context) {
        return Fitted.applying(fitParts(SlicedMatrix.of(data, context), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public IcaModel fitParts(SlicedMatrix data, Context context) {
        int asked = options().find(K).orElse(Math.min(data.rows(), data.columns()));
        Components.require(asked, data.rows(), data.columns());
        if (data.rows() < 2) {
            throw new InvalidInputException("ICA needs at least 2 rows, and the data has 1 row");
        }
        SplittableRandom random = options().random();
        PrincipalAxes axes = new PrincipalSolver(data, random, context).leading(asked);
        int k = (int)
                Arrays.stream(axes.variances()).filter(variance -> variance > 0).count();
        if (k == 0) {
            throw new InvalidInputException("every row is the same, so there is nothing to unmix");
        }
        double[][] whitening = scaledAxes(axes, k, -0.5);
        FastIca iteration = new FastIca(axes.mean(), whitening, data, options(), context);
        double[][] units = iteration.run(k, random);
        double[][] colouring = scaledAxes(axes, k, 0.5);
        arrange(units, colouring);
        return new IcaModel(
                options(),
                report(iteration, k, asked),
                axes.mean(),
                Doubles.times(units, whitening),
                Doubles.times(units, colouring));
    }

    private static double[][] scaledAxes(PrincipalAxes axes, int k, double powerOfVariance) {
        double[][] rows = new double[k][];
        Arrays.setAll(rows, i -> Doubles.scaled(Math.pow(axes.variances()[i], powerOfVariance), axes.axes()[i]));
        return rows;
    }

    /** Settles the order and the signs, which the method leaves open. */
    private static void arrange(double[][] units, double[][] colouring) {
        double[][] mixing = Doubles.times(units, colouring);
        double[][] found = units.clone();
        int[] order = Doubles.order(
                Arrays.stream(mixing).mapToDouble(row -> -Doubles.dot(row, row)).toArray());
        for (int rank = 0; rank < units.length; rank++) {
            double[] weights = mixing[order[rank]];
            boolean flips = Doubles.dot(weights, Eigenpairs.withStableSign(weights)) < 0;
            units[rank] = Doubles.scaled(flips ? -1 : 1, found[order[rank]]);
        }
    }

    private static FitReport report(FastIca iteration, int k, int asked) {
        List<String> notes = new ArrayList<>();
        if (k < asked) {
            notes.add("The centred data has rank " + k + ", so it gives " + Words.count(k, "source") + ", not " + asked
                    + ".");
        }
        if (!iteration.converged()) {
            notes.add(
                    "FastICA did not converge. Sources that are nearly Gaussian cannot be told apart: try a smaller k.");
        }
        FitReport.Stop stop = iteration.converged() ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT;
        return new FitReport("turn", iteration.turns(), stop, notes);
    }

    @Override
    protected Ica copy(Options options) {
        return new Ica(options);
    }
}
