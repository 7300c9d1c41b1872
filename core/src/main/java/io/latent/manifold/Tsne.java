package io.latent.manifold;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.Metric;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;

/**
 * t-distributed stochastic neighbour embedding (van der Maaten and Hinton, 2008): a map in which each row keeps its
 * neighbours. It minimises KL(P || Q), where P holds Gaussian affinities of a given perplexity and {@code q(i, j)} is
 * proportional to {@code 1 / (1 + |y(i) - y(j)|^2)}.
 *
 * <p>The tree solver gives each row 3 x perplexity neighbours and sums the repulsion by cells, at a cost of rows x
 * log(rows) an iteration. The exact solver takes every pair. A perplexity that the rows cannot support is lowered, with a
 * note. The sizes of clusters in a map, and the gaps between them, mean little.
 */
public final class Tsne extends MatrixEstimator<TsneModel, Tsne> {
    /** How the forces are summed. */
    public enum Solver {
        /** Exact up to 400 rows. */
        AUTO,
        EXACT,
        TREE
    }

    /** Where the points start. */
    public enum Seeding {
        /** On the leading principal components, which keeps the arrangement of the clusters. */
        PCA,
        RANDOM
    }

    /** How nearness in the map falls with the squared distance s. */
    public enum Kernel {
        /** 1 / (1 + s), whose heavy tail leaves room between clusters. */
        STUDENT,
        /** e^-s, as in symmetric SNE (after Hinton and Roweis, 2002), which crowds them. */
        GAUSSIAN;

        /** Returns minus the logarithm of the kernel. */
        double cost(double squared) {
            return this == STUDENT ? Math.log(1 + squared) : squared;
        }

        /** Returns the derivative of the cost. */
        double pull(double squared) {
            return this == STUDENT ? 1 / (1 + squared) : 1;
        }

        /** Returns the kernel times the derivative of the cost. */
        double push(double squared) {
            return this == STUDENT ? 1 / Doubles.square(1 + squared) : Math.exp(-squared);
        }

        /** Returns how boldly to step. The Gaussian's pull grows without limit, and its maps are small. */
        double stride() {
            return this == STUDENT ? 1 : 0.1;
        }

        /** Returns whether a cell may act as one point, from the squares of its size, its distance and the angle. */
        boolean isSmoothAcross(float size, float distance, float angle) {
            return this == STUDENT
                    ? size < angle * (distance + 0.25f)
                    : size < angle * 0.25f || distance > 2 * size + 30;
        }
    }

    static final Option<Integer> DIMENSIONS = Option.integer("dimensions", 2, "Dimensions of the map")
            .where(count -> count == 2 || count == 3, "2 or 3")
            .byDefault(2);
    static final Option<Double> PERPLEXITY = Option.positive(
                    "perplexity", "About how many neighbours each row keeps near")
            .where(value -> value >= 1, "a number, 1 or more")
            .byDefault(30.0);
    static final Option<Kernel> KERNEL =
            Option.choice("kernel", Kernel.STUDENT, "Nearness in the map; gaussian is plain SNE");
    static final Option<Solver> SOLVER =
            Option.choice("solver", Solver.AUTO, "Sum over every pair, or by neighbours and cells");
    static final Option<Double> ANGLE = Option.share(
                    "angle", "Largest diagonal over distance at which a cell acts as one point")
            .byDefault(0.7);
    static final Option<Seeding> SEEDING = Option.choice("seeding", Seeding.PCA, "Where the points start");
    static final Option<Double> EXAGGERATION = Option.positive(
                    "exaggeration", "Factor on the attraction in the first third of the iterations, up to 250")
            .where(value -> value >= 1, "a number, 1 or more")
            .byDefault(12.0);
    static final Option<Integer> MAX_ITERATIONS = Option.integer(
                    "max-iterations", 1, "Most iterations, the early ones included")
            .byDefault(750);
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when a step is under this share of the map's size")
            .byDefault(1e-5);

    public static final Algorithm<Matrix, TsneModel> ALGORITHM = new Algorithm<>(
            "tsne",
            Matrix.class,
            List.of(
                    PERPLEXITY,
                    DIMENSIONS,
                    Atlas.METRIC,
                    KERNEL,
                    SOLVER,
                    ANGLE,
                    SEEDING,
                    EXAGGERATION,
                    MAX_ITERATIONS,
                    TOLERANCE),
            Tsne::new,
            TsneModel::read);

    private Tsne(Options options) {
        super(options);
    }

    /** Returns an estimator of flat maps, at perplexity 30. */
    public static Tsne defaults() {
        return new Tsne(ALGORITHM.defaults());
    }

    public Tsne dimensions(int count) {
        return with(DIMENSIONS, count);
    }

    public Tsne perplexity(double perplexity) {
        return with(PERPLEXITY, perplexity);
    }

    public Tsne metric(Metric metric) {
        return with(Atlas.METRIC, metric);
    }

    public Tsne kernel(Kernel kernel) {
        return with(KERNEL, kernel);
    }

    public Tsne solver(Solver solver) {
        return with(SOLVER, solver);
    }

    public Tsne angle(double angle) {
        return with(ANGLE, angle);
    }

    public Tsne seeding(Seeding seeding) {
        return with(SEEDING, seeding);
    }

    public Tsne exaggeration(double factor) {
        return with(EXAGGERATION, factor);
    }

    public Tsne maxIterations(int count) {
        return with(MAX_ITERATIONS, count);
    }

    public Tsne tolerance(double tolerance) {
        return with(TOLERANCE, tolerance);
    }

    @Override
    protected Fitted<TsneModel> train(Matrix data, Context context) {
        return MapModel.fitted(new TsneFit(data, options(), context).run());
    }

    @Override
    protected Tsne copy(Options options) {
        return new Tsne(options);
    }
}
