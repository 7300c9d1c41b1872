package io.latent.density;

import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.SlicedMatrix;
import io.latent.density.internal.Ridge;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;

/**
 * A mixture of Gaussians, p(x) = sum of weight x N(x; mean, covariance), fitted by EM (Dempster, Laird and Rubin, 1977)
 * from a k-means start. It finds clusters that are stretched, tilted or of unlike size, gives each row a probability
 * for each, and is a density that can score rows and draw new ones.
 *
 * <p>An iteration costs about rows x k x columns^2 / 2 for full or tied covariance, and rows x k x columns otherwise. A
 * small share of each column's variance is added to every covariance, so repeated rows and constant columns do no harm.
 * If there are fewer distinct rows than k, the model has that many components and its report says so.
 */
public final class GaussianMixture extends MatrixEstimator<GaussianMixtureModel, GaussianMixture>
        implements Weighted<GaussianMixtureModel>, Distributable<SlicedMatrix, GaussianMixtureModel> {
    /** What chooses k. Each is -2 log-likelihood plus a price for every parameter, and lower is better. */
    public enum Criterion {
        /** The price is the log of the number of rows (Schwarz, 1978). */
        BIC,
        /** The price is 2 (Akaike, 1974), which admits more components. */
        AIC
    }

    static final Option<Integer> K = Option.integer("k", 1, "Number of components");
    static final Option<Covariance> COVARIANCE =
            Option.choice("covariance", Covariance.FULL, "Shape of the components");
    static final Option<Criterion> CRITERION = Option.choice("criterion", Criterion.BIC, "What -k auto goes by");
    static final Option<Integer> MAX_K =
            Option.integer("max-k", 1, "Most components that -k auto tries").byDefault(32);
    static final Option<Integer> RESTARTS =
            Option.integer("restarts", 1, "Fits to run, of which the best is kept; auto is 3 for small data, else 1");
    static final Option<Double> RIDGE = Option.positive(
                    "ridge", "Share of each column's variance that is added to every covariance")
            .byDefault(Ridge.USUAL);
    static final Option<Double> ADDED_VARIANCE =
            Option.positive("added-variance", "Variance to add in the data's own units, in place of the ridge");
    static final Option<Integer> MAX_ITERATIONS =
            Option.integer("max-iterations", 1, "Most passes over the rows").byDefault(200);
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop when an iteration gains less log-likelihood per row than this")
            .byDefault(1e-4);

    public static final Algorithm<Matrix, GaussianMixtureModel> ALGORITHM = new Algorithm<>(
            "gmm",
            Matrix.class,
            List.of(K, COVARIANCE, CRITERION, MAX_K, RESTARTS, RIDGE, ADDED_VARIANCE, MAX_ITERATIONS, TOLERANCE),
            GaussianMixture::new,
            GaussianMixtureModel::read);

    private GaussianMixture(Options options) {
        super(options);
    }

    public static GaussianMixture of(int k) {
        return defaults().k(k);
    }

    /** Returns an estimator that tries k from 1 up, until three in a row do not improve the criterion. */
    public static GaussianMixture defaults() {
        return new GaussianMixture(ALGORITHM.defaults());
    }

    /** Sets the number of components. */
    public GaussianMixture k(int k) {
        return with(K, k);
    }

    public GaussianMixture covariance(Covariance shape) {
        return with(COVARIANCE, shape);
    }

    public GaussianMixture criterion(Criterion criterion) {
        return with(CRITERION, criterion);
    }

    /** Sets the most components that the choice of k tries. */
    public GaussianMixture maxK(int k) {
        return with(MAX_K, k);
    }

    /** Sets the number of fits, of which the likeliest is kept. */
    public GaussianMixture restarts(int count) {
        return with(RESTARTS, count);
    }

    /** Sets the share of each column's variance that is added to every covariance. */
    public GaussianMixture ridge(double share) {
        return with(RIDGE, share);
    }

    /** Adds one variance, in the data's own units, in place of the ridge. */
    public GaussianMixture addedVariance(double variance) {
        return with(ADDED_VARIANCE, variance);
    }

    public GaussianMixture maxIterations(int count) {
        return with(MAX_ITERATIONS, count);
    }

    /** Sets the least log-likelihood per row that an iteration must gain. With 0, every iteration runs. */
    public GaussianMixture tolerance(double gain) {
        return with(TOLERANCE, gain);
    }

    @Override
    public Fitted<GaussianMixtureModel> fitted(Matrix data, double[] weights, Context context) {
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
    public GaussianMixtureModel fitParts(SlicedMatrix data, Context context) {
        return new MixtureFit(options(), data, context).run();
    }

    @Override
    protected Fitted<GaussianMixtureModel> train(Matrix data, Context context) {
        double[] weights = new double[data.rows()];
        Arrays.fill(weights, 1);
        return fitted(data, weights, context);
    }

    @Override
    protected GaussianMixture copy(Options options) {
        return new GaussianMixture(options);
    }
}
