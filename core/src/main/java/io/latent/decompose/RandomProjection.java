package io.latent.decompose;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.Basis;
import io.latent.linalg.internal.Tiles;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;

/**
 * Multiplies rows by a random matrix, which keeps all their distances nearly as they were (Johnson and Lindenstrauss,
 * 1984). It costs rows x columns x k, and learns nothing from the data but its shape.
 *
 * <p>Every kind of matrix is scaled so that a squared distance keeps its expected value. The model reports how far
 * squared distances moved, on a sample of pairs of the fitted rows.
 *
 * <p>A k or an epsilon that asks for more dimensions than the data has columns is refused.
 */
public final class RandomProjection extends MatrixEstimator<RandomProjectionModel, RandomProjection> {
    /** How the matrix is drawn. */
    public enum Kind {
        GAUSSIAN,
        /** Gaussian, and then orthogonalised, which distorts least. */
        ORTHOGONAL,
        /** Plus or minus one. */
        SIGN,
        /** +1, 0 and -1 with probabilities 1/6, 2/3 and 1/6 (Achlioptas, 2003). */
        ACHLIOPTAS,
        /** One cell in sqrt(columns) is plus or minus one (Li, Hastie and Church, 2006). The bound does not cover it. */
        VERY_SPARSE
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of dimensions; auto takes it from epsilon");
    static final Option<Double> EPSILON = Option.positive(
                    "epsilon", "Share by which a squared distance may change; auto is 0.3")
            .where(value -> value > 0 && value < 1, "above 0 and below 1");
    static final Option<Kind> KIND = Option.choice("kind", Kind.GAUSSIAN, "How the matrix is drawn");

    public static final Algorithm<Matrix, RandomProjectionModel> ALGORITHM = new Algorithm<>(
            "project", Matrix.class, List.of(K, EPSILON, KIND), RandomProjection::new, RandomProjectionModel::read);

    private static final double USUAL_EPSILON = 0.3;
    private static final int DRAWN_TOGETHER = 256;

    private RandomProjection(Options options) {
        super(options);
    }

    public static RandomProjection of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that takes its dimensions from an epsilon of 0.3. */
    public static RandomProjection defaults() {
        return new RandomProjection(ALGORITHM.defaults());
    }

    /** Sets the number of dimensions. */
    public RandomProjection k(int k) {
        return with(K, k);
    }

    /** Takes as many dimensions as {@link #dimensionsFor} asks for, in place of k. */
    public RandomProjection epsilon(double share) {
        return with(EPSILON, share);
    }

    public RandomProjection kind(Kind kind) {
        return with(KIND, kind);
    }

    /**
     * Returns {@code 4 ln(rows) / (e^2 / 2 - e^3 / 3)}, rounded up: the dimensions in which each pair's squared distance
     * changes by more than the share e with a chance of at most 2 / rows^2 (Dasgupta and Gupta, 2003).
     */
    public static long dimensionsFor(long rows, double epsilon) {
        return Math.max(1, (long) Math.ceil(4 * Math.log((double) rows) / (epsilon * epsilon * (0.5 - epsilon / 3))));
    }

    @Override
    protected Fitted<RandomProjectionModel> train(Matrix data, Context context) {
        SplittableRandom random = options().random();
        Matrix weights = draw(dimensions(data), data.columns(), random, context);
        Projector projector = new Projector(weights, Frame.of(data, context).origin());
        double[] distortions = projector.distortions(data, random, context);
        double[] summary = {
            Doubles.sum(distortions) / Math.max(1, distortions.length),
            Doubles.largestMagnitude(distortions),
            distortions.length
        };
        return Fitted.applying(
                new RandomProjectionModel(options(), FitReport.solved(List.of()), projector, summary), data, context);
    }

    private int dimensions(Matrix data) {
        Optional<Integer> k = options().find(K);
        if (k.isPresent() && options().find(EPSILON).isPresent()) {
            throw new InvalidInputException("k and epsilon both set the number of dimensions: give one of them");
        }
        double epsilon = options().find(EPSILON).orElse(USUAL_EPSILON);
        long needed = k.isPresent() ? k.get() : dimensionsFor(data.rows(), epsilon);
        if (needed > data.columns()) {
            String cause = k.isPresent()
                    ? "k asks for"
                    : "epsilon " + Words.number(epsilon, 3) + " on " + Words.count(data.rows(), "row") + " needs";
            throw InvalidInputException.of(
                    "%s %s, and the data has only %s: give %s",
                    cause,
                    Words.count(needed, "dimension"),
                    Words.count(data.columns(), "column"),
                    k.isPresent() ? "a smaller k" : "k, or a larger epsilon");
        }
        return (int) needed;
    }

    /** Returns a row of k weights for each column. */
    private Matrix draw(int k, int columns, SplittableRandom random, Context context) {
        Kind kind = options().get(KIND);
        if (kind == Kind.VERY_SPARSE) {
            return drawSparse(k, columns, random);
        }
        Projector.requireRoom(k, columns);
        FloatMatrix weights = FloatMatrix.zeros(columns, k, context);
        long[] seeds = random.longs(columns / DRAWN_TOGETHER + 1).toArray();
        Blocks.of(columns, DRAWN_TOGETHER)
                .forEach(
                        context,
                        (from, to) -> Tiles.fill(
                                weights.tile(from, to),
                                cells(kind, 1 / Math.sqrt(k), new SplittableRandom(seeds[from / DRAWN_TOGETHER]))));
        return kind == Kind.ORTHOGONAL ? orthogonalised(weights, random, context) : weights;
    }

    private static DoubleSupplier cells(Kind kind, double deviation, SplittableRandom random) {
        double large = Math.sqrt(3) * deviation;
        double[] die =
                kind == Kind.SIGN ? new double[] {deviation, -deviation} : new double[] {large, -large, 0, 0, 0, 0};
        return kind == Kind.SIGN || kind == Kind.ACHLIOPTAS
                ? () -> die[random.nextInt(die.length)]
                : () -> deviation * random.nextGaussian();
    }

    private static Matrix orthogonalised(FloatMatrix gaussian, SplittableRandom random, Context context) {
        Tile weights = Tile.zeros(gaussian.rows(), gaussian.columns());
        Frame.atZero(gaussian, context).pack(gaussian, 0, weights);
        Tile basis = Basis.orthonormalise(Tiles.transposed(weights), random, context);
        weights.fill(0);
        Tiles.addScaled(
                (float) Math.sqrt((double) weights.rows() / weights.columns()), Tiles.transposed(basis), weights);
        return FloatMatrix.copyOf(weights);
    }

    private static Matrix drawSparse(int k, int columns, SplittableRandom random) {
        double density = 1 / Math.sqrt(columns);
        double size = 1 / Math.sqrt(density * k);
        Memory.require(40 * density * k * columns, "a sparse projection to " + Words.count(k, "dimension"));
        SparseMatrix.Builder builder = SparseMatrix.builder();
        // The gaps between entries are geometric, so the zeros need no draws.
        double rate = -Math.log1p(-density);
        for (long cell = (long) (random.nextExponential() / rate);
                cell < (long) k * columns;
                cell += 1 + (long) (random.nextExponential() / rate)) {
            builder.add((int) (cell / k), (int) (cell % k), random.nextBoolean() ? size : -size);
        }
        return builder.build(columns, k);
    }

    @Override
    protected RandomProjection copy(Options options) {
        return new RandomProjection(options);
    }
}
