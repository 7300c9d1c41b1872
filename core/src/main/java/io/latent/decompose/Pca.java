package io.latent.decompose;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.linalg.Scatter;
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
import java.util.Optional;

/**
 * Principal component analysis (Hotelling, 1933): the orthogonal directions along which the centred rows vary most.
 *
 * <p>It takes the leading eigenvectors of the sample covariance, at a cost of rows x columns^2. Sparse and very wide data
 * are centred implicitly and solved by iteration. Each component's largest loading is positive, so signs are stable.
 * Columns are not scaled: scale them first if their units differ.
 *
 * <p>It needs 2 rows, and refuses a k above the rows or the columns. A component with no variance gives scores of 0,
 * and the report says so.
 */
public final class Pca extends MatrixEstimator<PcaModel, Pca> implements Distributable<SlicedMatrix, PcaModel> {
    /** How the covariance is formed. */
    public enum Solver {
        /**
         * For a few components of many wide rows, corrects a sample's covariance in a pass over all rows, and checks the
         * result. It falls back on the exact solver if the check fails, and uses it for all other data.
         */
        AUTO,
        EXACT
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of components; auto keeps a share of the variance");
    static final Option<Double> VARIANCE = Option.share("variance", "Share of the variance to keep; auto is 0.95");
    static final Option<Boolean> WHITEN = Option.flag("whiten", "Scale each component to variance 1");
    static final Option<Solver> SOLVER =
            Option.choice("solver", Solver.AUTO, "auto may start from a sample and check itself on all rows");

    public static final Algorithm<Matrix, PcaModel> ALGORITHM =
            new Algorithm<>("pca", Matrix.class, List.of(K, VARIANCE, WHITEN, SOLVER), Pca::new, PcaModel::read);

    private static final double USUAL_SHARE = 0.95;

    private Pca(Options options) {
        super(options);
    }

    public static Pca of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that keeps 95% of the variance. */
    public static Pca defaults() {
        return new Pca(ALGORITHM.defaults());
    }

    /** Sets the number of components. */
    public Pca k(int k) {
        return with(K, k);
    }

    /** Takes the fewest components that keep this share of the variance, in place of k. */
    public Pca variance(double share) {
        return with(VARIANCE, share);
    }

    /** Sets whether scores are scaled to variance 1. A component whose variance is only rounding becomes 0. */
    public Pca whiten(boolean whiten) {
        return with(WHITEN, whiten);
    }

    public Pca solver(Solver solver) {
        return with(SOLVER, solver);
    }

    /** Fits on rows that were summed a block at a time, and so need not fit in memory. */
    public PcaModel fit(Scatter scatter, Context context) {
        int rows = (int) Math.min(scatter.rows(), Integer.MAX_VALUE);
        Optional<Integer> k = checkedK(rows, scatter.columns());
        double share = k.isPresent() ? 1 : options().find(VARIANCE).orElse(USUAL_SHARE);
        return model(PrincipalAxes.of(
                scatter,
                k.orElse(Math.min(rows, scatter.columns())),
                share,
                options().random(),
                context));
    }

    @Override
    protected Fitted<PcaModel> train(Matrix data, Context context) {
        return Fitted.applying(fitParts(SlicedMatrix.of(data, context), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public PcaModel fitParts(SlicedMatrix data, Context context) {
        return model(solve(data, context));
    }

    private PcaModel model(PrincipalAxes axes) {
        List<String> notes = new ArrayList<>();
        long empty = Arrays.stream(axes.variances())
                .filter(variance -> variance == 0)
                .count();
        if (empty > 0) {
            notes.add("The data has no variance beyond rounding along " + Words.count(empty, "component")
                    + ", whose scores are 0.");
        }
        if (axes.method() == PrincipalAxes.Method.CORRECTED_SAMPLE) {
            notes.add("Found on a sample, then corrected and checked on all rows. The exact solver uses no sample.");
        }
        if (!axes.converged()) {
            notes.add("The last components did not converge: their variances are too nearly equal to tell them apart.");
        }
        return new PcaModel(
                options(), FitReport.solved(notes), axes.mean(), axes.axes(), axes.variances(), axes.totalVariance());
    }

    private Optional<Integer> checkedK(int rows, int columns) {
        Optional<Integer> k = options().find(K);
        if (rows < 2) {
            throw new InvalidInputException("PCA needs at least 2 rows, and the data has " + Words.count(rows, "row"));
        }
        if (k.isPresent() && options().find(VARIANCE).isPresent()) {
            throw new InvalidInputException("k and variance both set the number of components: give one of them");
        }
        Components.require(k.orElse(1), rows, columns);
        return k;
    }

    private PrincipalAxes solve(SlicedMatrix data, Context context) {
        Optional<Integer> k = checkedK(data.rows(), data.columns());
        PrincipalSolver solver = new PrincipalSolver(data, options().random(), context);
        if (k.isEmpty()) {
            return solver.keeping(options().find(VARIANCE).orElse(USUAL_SHARE));
        }
        return options().get(SOLVER) == Solver.EXACT ? solver.leading(k.get()) : solver.leadingFromSample(k.get());
    }

    @Override
    protected Pca copy(Options options) {
        return new Pca(options);
    }
}
