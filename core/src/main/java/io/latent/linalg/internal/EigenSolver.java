package io.latent.linalg.internal;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the leading eigenpairs of a {@link SymmetricOperator}.
 *
 * <p>Float32 products blur an eigenvalue that is far smaller than the largest. So the pairs are found in stages: each
 * keeps those that stand clear of its rounding, and the next works on the operator with those deflated.
 *
 * @param tolerance the largest residual, as a share of its eigenvalue; with 0 it runs every iteration
 * @param maxIterations how often the operator may be applied to a block; for power iteration, to each vector
 * @param oversampling the spare vectors of the randomised method
 */
public record EigenSolver(Kind kind, Method method, double tolerance, int maxIterations, int oversampling) {
    // Subspace iteration takes its residuals from rounded products, and so needs a wider margin than Lanczos.
    private static final double FAINT = 1e-2;

    /** What the operator is, and so which pairs lead. */
    public enum Kind {
        /** It is A'A, as from {@link Gram}, and has no negative eigenvalue. */
        GRAM,
        /** The eigenvalues farthest from zero lead. */
        BY_MAGNITUDE,
        /** The highest eigenvalues lead. Only Lanczos finds these. */
        BY_VALUE
    }

    /** How the pairs are found. */
    public enum Method {
        /** Restarted block Lanczos. An operator that is no larger than its basis would be is solved whole. */
        LANCZOS,
        /** A Gaussian sketch, refined by power iterations that are each orthonormalised. */
        RANDOMISED,
        /** Power iteration on one vector at a time, with deflation. */
        POWER
    }

    /** Returns the solver that suits nearly every use. */
    public static EigenSolver lanczos(Kind kind, double tolerance) {
        return new EigenSolver(kind, Method.LANCZOS, tolerance, 2000, 0);
    }

    /** Returns so many leading pairs. A value that is only rounding is exactly 0. */
    public Spectrum solve(SymmetricOperator operator, int count, SplittableRandom random, Context context) {
        requireRoom(count, operator.size());
        Tile vectors = Tile.zeros(count, operator.size());
        double[] values = new double[count];
        double[] residuals = new double[count];
        List<Double> history = new ArrayList<>();
        boolean converged = true;
        for (int found = 0; found < count; ) {
            boolean single = method == Method.POWER;
            int allowed = single ? maxIterations : Math.max(1, maxIterations - history.size());
            Target target = new Target(single ? 1 : count - found, tolerance, allowed, kind, Math.abs(values[0]));
            Spectrum stage =
                    stage(new Deflated(operator, vectors.rowRange(0, found), context), target, random, context);
            double noise = target.noise(stage.values());
            boolean more = stage.converged() && Math.abs(stage.values()[0]) > noise;
            int kept = more
                    ? target.strongCount(stage.values(), usesLanczos(operator, target) ? Lanczos.FAINT : FAINT)
                    : target.count();
            for (int i = 0; i < kept; i++) {
                double value = stage.values()[i];
                values[found + i] = (kind == Kind.GRAM ? value : Math.abs(value)) > noise ? value : 0;
                residuals[found + i] = stage.residuals()[i];
            }
            stage.vectors().rowRange(0, kept).copyTo(vectors.rowRange(found, found + kept));
            if (found > 0) {
                Basis.extend(vectors.rowRange(0, found + kept), found, random, context);
            }
            history.addAll(stage.history());
            converged &= stage.converged();
            found += kept;
        }
        return new Spectrum(values, vectors, residuals, history, converged);
    }

    private void requireRoom(int count, int size) {
        double held = Math.min(size, Lanczos.vectorsFor(count, 16) + (double) oversampling);
        String job = "finding " + Words.count(count, "vector") + " of length " + Words.number(size, 1);
        Memory.require(4 * size * (held + 5.0 * count) + 32 * held * held, job);
        if (held * size > Integer.MAX_VALUE - 8) {
            throw InvalidInputException.of("%s needs a basis of more than 2^31 numbers: ask for fewer", job);
        }
    }

    private boolean usesLanczos(SymmetricOperator operator, Target target) {
        return method == Method.LANCZOS && Lanczos.vectorsFor(target.count(), operator.width()) < operator.size();
    }

    private Spectrum stage(SymmetricOperator operator, Target target, SplittableRandom random, Context context) {
        for (int block = operator.width();
                method == Method.LANCZOS && Lanczos.vectorsFor(target.count(), block) < operator.size();
                block *= 2) {
            Spectrum found = new Lanczos(operator, target, block, random, context).run();
            if (!found.converged() || !mayHideRepeats(found.values(), block)) {
                return found;
            }
        }
        int width = switch (method) {
            case LANCZOS -> operator.size();
            case RANDOMISED -> (int) Math.min(operator.size(), (long) target.count() + oversampling);
            case POWER -> 1;
        };
        UnaryOperator<Tile> product = vectors -> {
            Tile images = Tile.zeros(vectors.rows(), vectors.columns());
            operator.apply(vectors, images);
            return images;
        };
        Tile start = Tile.zeros(width, operator.size());
        if (method == Method.LANCZOS) {
            IntStream.range(0, width).forEach(i -> start.set(i, i, 1));
        } else {
            Tiles.fill(start, random::nextGaussian);
        }
        return new SubspaceIteration(product, random, context).run(start, target);
    }

    /** A block finds no more copies of an eigenvalue than it has vectors, so lower values may have taken their places. */
    private boolean mayHideRepeats(double[] values, int block) {
        double last = values[values.length - 1];
        for (int i = 0; i + block < values.length; i++) {
            double near = Math.max(tolerance, 1e-5) * Math.abs(values[i]);
            boolean strong = Math.abs(values[i]) > Lanczos.FAINT * Math.abs(values[0]);
            if (strong && Math.abs(values[i] - values[i + block - 1]) < near && Math.abs(values[i] - last) > near) {
                return true;
            }
        }
        return false;
    }

    /** The operator with some of its eigenvectors projected out, before and after. */
    private record Deflated(SymmetricOperator whole, Tile known, Context context) implements SymmetricOperator {
        @Override
        public int size() {
            return whole.size();
        }

        @Override
        public double cost() {
            return whole.cost();
        }

        @Override
        public int width() {
            return whole.width();
        }

        @Override
        public void apply(Tile vectors, Tile images) {
            context.checkCancelled();
            if (known.rows() == 0) {
                whole.apply(vectors, images);
            } else {
                Tile clear = Tile.zeros(vectors.rows(), size());
                vectors.copyTo(clear);
                double[][] unused = new double[known.rows()][vectors.rows()];
                Basis.project(known, clear, unused, context);
                whole.apply(clear, images);
                Basis.project(known, images, unused, context);
            }
            for (int row = 0; row < images.rows(); row++) {
                if (!Float.isFinite(images.squaredNorm(row))) {
                    throw new InvalidInputException(
                            "the operator gave a value that is NaN or too large for float32: scale it");
                }
            }
        }
    }
}
