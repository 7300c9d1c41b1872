package io.latent.decompose;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.EigenSolver;
import io.latent.linalg.internal.Spectrum;
import io.latent.linalg.internal.SymmetricOperator;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.List;

/**
 * The leading eigenpairs of a symmetric matrix, dense or sparse, by restarted Lanczos or by power iteration with
 * deflation. It iterates until {@code |A v - value * v| <= tolerance * |value|} for each, or until float32 rounding
 * allows no better.
 *
 * <p>An iteration costs one product of the matrix with a block of vectors (Golub and Underwood, 1977). A matrix that is
 * not square and symmetric is refused, and so is a k above its size.
 */
public final class Eigen extends MatrixEstimator<EigenModel, Eigen> {
    /** How the pairs are found. */
    public enum Solver {
        LANCZOS,
        /** Slow where neighbouring values are close, and cannot tell a value from its negative. */
        POWER
    }

    /** What eigenvalues are ordered by. */
    public enum By {
        /** Those farthest from zero. */
        MAGNITUDE,
        /** The highest. */
        VALUE
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of eigenpairs; auto is up to 10");
    static final Option<Solver> SOLVER = Option.choice("solver", Solver.LANCZOS, "How to iterate");
    static final Option<By> BY = Option.choice("by", By.MAGNITUDE, "What eigenvalues are ordered by");

    public static final Algorithm<Matrix, EigenModel> ALGORITHM = new Algorithm<>(
            "eigen",
            Matrix.class,
            List.of(K, SOLVER, BY, Svd.TOLERANCE, Svd.MAX_ITERATIONS),
            Eigen::new,
            EigenModel::read);

    // Mirror cells may differ by this share of the largest, as they do when a product was rounded.
    private static final double ASYMMETRY = 1e-6;
    private static final int SQUARE = 64;

    private Eigen(Options options) {
        super(options);
    }

    public static Eigen of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that finds up to 10 eigenpairs. */
    public static Eigen defaults() {
        return new Eigen(ALGORITHM.defaults());
    }

    /** Sets the number of eigenpairs. */
    public Eigen k(int k) {
        return with(K, k);
    }

    public Eigen solver(Solver solver) {
        return with(SOLVER, solver);
    }

    public Eigen by(By order) {
        return with(BY, order);
    }

    public Eigen tolerance(double tolerance) {
        return with(Svd.TOLERANCE, tolerance);
    }

    public Eigen maxIterations(int count) {
        return with(Svd.MAX_ITERATIONS, count);
    }

    @Override
    protected Fitted<EigenModel> train(Matrix data, Context context) {
        EigenSolver solver = solver();
        requireSymmetric(data, context);
        int k = options().find(K).orElse(Math.min(Svd.USUAL_K, data.rows()));
        Components.require(k, data.rows(), data.columns());
        Frame frame = Frame.atZero(data, context);
        Spectrum found = solver.solve(
                SymmetricOperator.of(frame.apply(data, context), context),
                k,
                options().random(),
                context);
        EigenModel model = new EigenModel(
                options(),
                found.report(List.of()),
                Doubles.scaled(1 / frame.scale(), found.values()),
                found.signedVectors(),
                found.relativeResiduals());
        return new Fitted<>(model, () -> model.table(model.vectorsAsColumns(), Output.TRANSFORM));
    }

    private EigenSolver solver() {
        boolean power = options().get(SOLVER) == Solver.POWER;
        boolean byValue = options().get(BY) == By.VALUE;
        if (power && byValue) {
            throw new InvalidInputException(
                    "the power solver finds eigenvalues in order of magnitude: use lanczos to order them by value");
        }
        return new EigenSolver(
                byValue ? EigenSolver.Kind.BY_VALUE : EigenSolver.Kind.BY_MAGNITUDE,
                power ? EigenSolver.Method.POWER : EigenSolver.Method.LANCZOS,
                options().get(Svd.TOLERANCE),
                options().get(Svd.MAX_ITERATIONS),
                0);
    }

    private static void requireSymmetric(Matrix data, Context context) {
        if (data.rows() != data.columns()) {
            throw InvalidInputException.of(
                    "eigen takes a symmetric matrix, and this is %d x %d: svd takes any shape",
                    data.rows(), data.columns());
        }
        double slack = ASYMMETRY * data.largestMagnitude(context);
        boolean[] suspect = new boolean[data.rows()];
        Blocks.of(data.rows(), SQUARE).forEach(context, (top, bottom) -> {
            suspect[top] = !(data instanceof FloatMatrix dense && isMirrored(dense, top, bottom, slack));
        });
        // Cell by cell and in order, so that the message always names the same pair.
        for (int row = 0; row < data.rows(); row++) {
            if (data instanceof SparseMatrix sparse) {
                for (int entry = sparse.start(row); entry < sparse.start(row + 1); entry++) {
                    requireMirrored(data, row, sparse.index(entry), slack);
                }
            } else if (suspect[row - row % SQUARE]) {
                for (int column = row; column < data.columns(); column++) {
                    requireMirrored(data, row, column, slack);
                }
            }
        }
    }

    /** Compares a strip of rows with its mirror, a square at a time so that both stay in cache. */
    private static boolean isMirrored(FloatMatrix data, int top, int bottom, double slack) {
        Tile strip = data.tile(top, bottom);
        for (int left = top; left < data.columns(); left += SQUARE) {
            int right = Math.min(data.columns(), left + SQUARE);
            if (!areTransposes(
                    strip.columnRange(left, right), data.tile(left, right).columnRange(top, bottom), slack)) {
                return false;
            }
        }
        return true;
    }

    private static boolean areTransposes(Tile a, Tile b, double slack) {
        boolean differ = false;
        for (int i = 0; i < a.rows(); i++) {
            for (int j = 0; j < a.columns(); j++) {
                differ |= Math.abs(a.get(i, j) - b.get(j, i)) > slack;
            }
        }
        return !differ;
    }

    private static void requireMirrored(Matrix data, int i, int j, double slack) {
        if (Math.abs(data.get(i, j) - data.get(j, i)) > slack) {
            throw InvalidInputException.of(
                    "eigen takes a symmetric matrix, and row %d, column %d is %s where its mirror is %s: svd takes any matrix",
                    i + 1, j + 1, Words.number(data.get(i, j), 7), Words.number(data.get(j, i), 7));
        }
    }

    @Override
    protected Eigen copy(Options options) {
        return new Eigen(options);
    }
}
