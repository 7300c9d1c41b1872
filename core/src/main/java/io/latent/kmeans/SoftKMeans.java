package io.latent.kmeans;

import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.SlicedMatrix;
import io.latent.model.Algorithm;
import io.latent.model.Em;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Soft k-means (MacKay, 2003): a row belongs to each cluster in proportion to exp(-stiffness x squared distance), and each
 * centre is the mean of all rows, weighted so. As the stiffness grows it becomes k-means.
 *
 * <p>It starts from k-means, which also chooses k if that is not given, and runs EM. The default stiffness is 1 / (2 v),
 * where v is the variance per column within those first clusters, so it follows the data's scale. Where the stiffness is
 * too low for the data, centres drift on to each other, and the report says so. An iteration costs rows x columns x k.
 */
public final class SoftKMeans extends MatrixEstimator<SoftKMeansModel, SoftKMeans>
        implements Weighted<SoftKMeansModel>, Distributable<SlicedMatrix, SoftKMeansModel> {
    static final Option<Double> STIFFNESS = Option.positive(
            "stiffness", "How sharply membership falls with squared distance; auto follows the clusters' spread");
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when an iteration gains less log-likelihood per row than this")
            .byDefault(1e-5);

    public static final Algorithm<Matrix, SoftKMeansModel> ALGORITHM = new Algorithm<>(
            "soft-kmeans",
            Matrix.class,
            List.of(KMeans.K, STIFFNESS, KMeans.RESTARTS, KMeans.MAX_ITERATIONS, TOLERANCE),
            SoftKMeans::new,
            SoftKMeansModel::read);

    // Centres whose squared distance times the stiffness is under this give every near row the same memberships.
    private static final double COINCIDENT = 1e-2;
    // With no spread to go by, rows belong to the next centre by e to the minus this.
    private static final double NEARLY_HARD = 40;

    private SoftKMeans(Options options) {
        super(options);
    }

    public static SoftKMeans of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that chooses k as {@link KMeans#defaults} does. */
    public static SoftKMeans defaults() {
        return new SoftKMeans(ALGORITHM.defaults());
    }

    /** Sets the number of clusters. */
    public SoftKMeans k(int k) {
        return with(KMeans.K, k);
    }

    /** Sets beta, in the inverse of the data's squared units. */
    public SoftKMeans stiffness(double beta) {
        return with(STIFFNESS, beta);
    }

    /** Sets the number of k-means fits, of which the best is the start. */
    public SoftKMeans restarts(int count) {
        return with(KMeans.RESTARTS, count);
    }

    public SoftKMeans maxIterations(int count) {
        return with(KMeans.MAX_ITERATIONS, count);
    }

    /** Sets the least log-likelihood per row that an iteration must gain. With 0, every iteration runs. */
    public SoftKMeans tolerance(double gain) {
        return with(TOLERANCE, gain);
    }

    @Override
    public Fitted<SoftKMeansModel> fitted(Matrix data, double[] weights, Context context) {
        requireFittable(data, context);
        Weighted.requireWeights(weights, data.rows());
        return Fitted.applying(fitParts(SlicedMatrix.of(data, weights, context), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public SoftKMeansModel fitParts(SlicedMatrix data, Context context) {
        KMeans kMeans = options()
                .find(KMeans.K)
                .map(KMeans::of)
                .orElseGet(KMeans::defaults)
                .seed(options().get(Options.SEED));
        KMeansModel hard = options()
                .find(KMeans.RESTARTS)
                .map(kMeans::restarts)
                .orElse(kMeans)
                .fitParts(data, context);
        double stiffness = options().find(STIFFNESS).orElseGet(() -> usualStiffness(hard, data.totalWeight()));
        Em.Result<double[][], ?> result = new Em(
                        "log-likelihood",
                        options().get(KMeans.MAX_ITERATIONS),
                        options().get(TOLERANCE))
                .run(SoftSteps.of(data, stiffness, context), hard.centres(), context);
        List<String> notes = new ArrayList<>(hard.report().notes());
        if (stiffness * leastSquaredGap(result.parameters()) < COINCIDENT) {
            notes.add("Some centres have drifted on to each other: raise the stiffness, or lower k.");
        }
        return new SoftKMeansModel(options(), result.report(notes), result.parameters(), stiffness);
    }

    private static double usualStiffness(KMeansModel hard, double totalWeight) {
        double stiffness = totalWeight * hard.columns() / (2 * hard.inertia());
        return Double.isFinite(stiffness)
                ? stiffness
                : hard.k() == 1 ? 1 : NEARLY_HARD / leastSquaredGap(hard.centres());
    }

    private static double leastSquaredGap(double[][] centres) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < centres.length; i++) {
            for (int j = 0; j < i; j++) {
                least = Math.min(least, Doubles.squaredDistance(centres[i], centres[j]));
            }
        }
        return least;
    }

    @Override
    protected Fitted<SoftKMeansModel> train(Matrix data, Context context) {
        double[] weights = new double[data.rows()];
        Arrays.fill(weights, 1);
        return fitted(data, weights, context);
    }

    @Override
    protected SoftKMeans copy(Options options) {
        return new SoftKMeans(options);
    }
}
