package io.latent.kmeans;

import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Slice;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.Metric;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * k-means: finds k centres that make the inertia small, the sum of squared distances from each row to its nearest.
 *
 * <p>Seeding is greedy k-means++ (Arthur and Vassilvitskii, 2007). Lloyd's iteration (1982) then runs with bounds that
 * skip most distances (Ding et al., 2015), and a relocation step moves centres from where two share a cluster to where
 * one spans two. Large inputs start from a fit on a sample, and wide ones from a fit on their leading principal
 * components; the last iterations always use all rows and columns. An iteration costs at most rows x columns x k.
 *
 * <p>It suits round clusters of like spread, so scale the columns first if their units differ. If there are fewer
 * distinct rows than k, the model has that many clusters and its report says so.
 */
public final class KMeans extends MatrixEstimator<KMeansModel, KMeans>
        implements Weighted<KMeansModel>, Distributable<SlicedMatrix, KMeansModel> {
    /** How the first centres are picked from the rows. */
    public enum Seeding {
        /** Greedy k-means++: far from the centres so far, and the best of several tries. */
        PLUS_PLUS,
        RANDOM
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of clusters");
    static final Option<Integer> MAX_K =
            Option.integer("max-k", 2, "Most clusters that -k auto tries").byDefault(64);
    static final Option<Integer> RESTARTS =
            Option.integer("restarts", 1, "Fits to run, of which the best is kept; auto is 4 for small data, else 1");
    static final Option<Seeding> SEEDING =
            Option.choice("seeding", Seeding.PLUS_PLUS, "How the first centres are picked");
    static final Option<List<List<Double>>> CENTRES = Option.of(
            "centres",
            OptionType.listOf(OptionType.listOf(OptionType.REAL, ","), ";"),
            "Centres to start from, after any scaling, such as '0,0;5,5'");
    static final Option<Boolean> RELOCATE = Option.of(
            "relocate",
            OptionType.BOOLEAN,
            "Move centres from crowded places to split wide clusters; auto is true unless centres are given");
    static final Option<Metric> METRIC =
            Option.choice("metric", List.of(Metric.EUCLIDEAN, Metric.COSINE), "Distance between rows");
    static final Option<Integer> BATCH_SIZE =
            Option.integer("batch-size", 1, "Rows in each step of mini-batch k-means; auto uses all rows");
    static final Option<Integer> MAX_ITERATIONS =
            Option.integer("max-iterations", 1, "Most passes over the rows").byDefault(300);
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when an iteration lowers the inertia by less than this share")
            .byDefault(1e-4);

    public static final Algorithm<Matrix, KMeansModel> ALGORITHM = new Algorithm<>(
            "kmeans",
            Matrix.class,
            List.of(K, MAX_K, RESTARTS, SEEDING, CENTRES, RELOCATE, METRIC, BATCH_SIZE, MAX_ITERATIONS, TOLERANCE),
            KMeans::new,
            KMeansModel::read);

    private KMeans(Options options) {
        super(options);
    }

    public static KMeans of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that chooses k, as {@link KCurve} describes. */
    public static KMeans defaults() {
        return new KMeans(ALGORITHM.defaults());
    }

    /** Sets the number of clusters. */
    public KMeans k(int k) {
        return with(K, k);
    }

    /** Runs Lloyd's iteration from these centres, which keep their numbers. */
    public KMeans centres(double[]... centres) {
        return with(
                CENTRES,
                Arrays.stream(centres)
                        .map(centre -> Arrays.stream(centre).boxed().toList())
                        .toList());
    }

    /** Sets the most clusters that the choice of k tries. */
    public KMeans maxK(int k) {
        return with(MAX_K, k);
    }

    /** Sets the number of fits, of which the one with the least inertia is kept. */
    public KMeans restarts(int count) {
        return with(RESTARTS, count);
    }

    public KMeans seeding(Seeding seeding) {
        return with(SEEDING, seeding);
    }

    /** Sets whether centres are moved from where two share a cluster to where one spans two. */
    public KMeans relocate(boolean relocate) {
        return with(RELOCATE, relocate);
    }

    /** Sets the distance: Euclidean, or cosine, under which centres have length 1 and the inertia sums 1 - cosine. */
    public KMeans metric(Metric metric) {
        return with(METRIC, metric);
    }

    /** Switches to mini-batch k-means (Sculley, 2010), with this many rows a step. */
    public KMeans batchSize(int rows) {
        return with(BATCH_SIZE, rows);
    }

    public KMeans maxIterations(int count) {
        return with(MAX_ITERATIONS, count);
    }

    /** Sets the least share of the inertia that an iteration must gain. With 0, only a fixed point stops it early. */
    public KMeans tolerance(double share) {
        return with(TOLERANCE, share);
    }

    @Override
    public Fitted<KMeansModel> fitted(Matrix data, double[] weights, Context context) {
        requireFittable(data, context);
        Weighted.requireWeights(weights, data.rows());
        return new KMeansFit(options(), context).run(data, weights);
    }

    @Override
    protected Fitted<KMeansModel> train(Matrix data, Context context) {
        double[] weights = new double[data.rows()];
        Arrays.fill(weights, 1);
        return new KMeansFit(options(), context).run(data, weights);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public KMeansModel fitParts(SlicedMatrix data, Context context) {
        Optional<Slice> whole = data.slices().whole();
        return whole.isPresent()
                ? new KMeansFit(options(), context)
                        .run(whole.get().matrix(), whole.get().weights())
                        .model()
                : new DistributedKMeansFit(options(), data, context).run();
    }

    @Override
    protected KMeans copy(Options options) {
        return new KMeans(options);
    }
}
