package io.latent.decompose;

import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Frame;
import io.latent.data.internal.SlicedMatrix;
import io.latent.linalg.LinearOperator;
import io.latent.linalg.internal.EigenSolver;
import io.latent.linalg.internal.Gram;
import io.latent.linalg.internal.Spectrum;
import io.latent.linalg.internal.SymmetricOperator;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;

/**
 * The truncated singular value decomposition {@code A ~ U S V'} of a dense or sparse matrix, or of any {@link
 * LinearOperator}. The data is not centred; {@link Pca} does that.
 *
 * <p>It iterates until {@code |A'u - s v| <= tolerance * s} for every triplet, or until float32 rounding allows no
 * better, and the model holds those residuals. An iteration costs two products of A with a block of vectors. A singular
 * value under about 2e-6 of the largest is rounding, and is given as 0.
 *
 * <p>The solvers are block Lanczos (Golub and Underwood, 1977), the randomised method of Halko, Martinsson and Tropp
 * (2011), and power iteration. A k above the rows or the columns is refused.
 */
public final class Svd extends MatrixEstimator<SvdModel, Svd> implements Distributable<SlicedMatrix, SvdModel> {
    /** How the singular vectors are found. */
    public enum Solver {
        /** Restarted block Lanczos. A narrow matrix is solved whole. */
        LANCZOS,
        /** A Gaussian sketch, refined by power iterations that are each orthonormalised. */
        RANDOMISED,
        /** Power iteration on one vector at a time, with deflation. */
        POWER
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of singular values; auto is up to 10");
    static final Option<Solver> SOLVER = Option.of(
            "solver",
            OptionType.choice(Solver.class),
            "How to iterate; auto is lanczos, or solves a narrow matrix whole");
    static final Option<Integer> OVERSAMPLING =
            Option.integer("oversampling", 0, "Spare vectors of the randomised solver; auto is k / 4, and at least 10");
    static final Option<Double> TOLERANCE = Option.nonNegative("tolerance", "Largest residual, as a share of its value")
            .byDefault(1e-4);
    static final Option<Integer> MAX_ITERATIONS = Option.integer(
                    "max-iterations", 1, "Most products with a block of vectors; for power, with each vector")
            .byDefault(2000);

    public static final Algorithm<Matrix, SvdModel> ALGORITHM = new Algorithm<>(
            "svd", Matrix.class, List.of(K, SOLVER, OVERSAMPLING, TOLERANCE, MAX_ITERATIONS), Svd::new, SvdModel::read);

    static final int USUAL_K = 10;

    private Svd(Options options) {
        super(options);
    }

    public static Svd of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that finds up to 10 singular values. */
    public static Svd defaults() {
        return new Svd(ALGORITHM.defaults());
    }

    /** Sets the number of singular values. */
    public Svd k(int k) {
        return with(K, k);
    }

    public Svd solver(Solver solver) {
        return with(SOLVER, solver);
    }

    public Svd oversampling(int spareVectors) {
        return with(OVERSAMPLING, spareVectors);
    }

    public Svd tolerance(double tolerance) {
        return with(TOLERANCE, tolerance);
    }

    public Svd maxIterations(int count) {
        return with(MAX_ITERATIONS, count);
    }

    /** Decomposes an operator, whose largest singular value must lie between about 1e-4 and 1e9. */
    public SvdModel fit(LinearOperator operator, Context context) {
        return solve(Gram.of(operator), operator.rows(), 1, context);
    }

    @Override
    protected Fitted<SvdModel> train(Matrix data, Context context) {
        return Fitted.applying(fitParts(SlicedMatrix.of(data, context), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public SvdModel fitParts(SlicedMatrix data, Context context) {
        Frame frame = data.around(new double[data.columns()]);
        return solve(Gram.of(data, frame, context), data.rows(), frame.scale(), context);
    }

    private SvdModel solve(SymmetricOperator gram, int rows, double scale, Context context) {
        int k = options().find(K).orElse(Math.min(USUAL_K, Math.min(rows, gram.size())));
        Components.require(k, rows, gram.size());
        int spare = options().find(OVERSAMPLING).orElse(Math.max(10, k / 4));
        Spectrum found = new EigenSolver(
                        EigenSolver.Kind.GRAM,
                        EigenSolver.Method.valueOf(
                                options().find(SOLVER).orElse(Solver.LANCZOS).name()),
                        options().get(TOLERANCE),
                        options().get(MAX_ITERATIONS),
                        spare)
                .solve(gram, k, options().random(), context);
        double[] values = Arrays.stream(found.values())
                .map(square -> Math.sqrt(square) / scale)
                .toArray();
        long zeros = Arrays.stream(values).filter(value -> value == 0).count();
        List<String> notes = zeros == 0
                ? List.of()
                : List.of("The matrix has rank " + (k - zeros)
                        + ", to the precision of float32: the other singular values are 0.");
        return new SvdModel(options(), found.report(notes), values, found.signedVectors(), found.relativeResiduals());
    }

    @Override
    protected Svd copy(Options options) {
        return new Svd(options);
    }
}
