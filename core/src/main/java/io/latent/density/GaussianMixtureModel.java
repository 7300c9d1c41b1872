package io.latent.density;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.model.Weighted;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A density that is a weighted sum of Gaussians. A row's cluster is its likeliest component, and its score is its
 * log-density, which is low for an unusual row.
 */
public final class GaussianMixtureModel extends MatrixModel implements Predictor, Probabilistic, Scorer, Sampler {
    private final Mixture mixture;
    private final Trial fit;
    private final List<Trial> trials;

    /**
     * How well one mixture explains some rows.
     *
     * @param logLikelihood the mean over the rows
     */
    public record Trial(int k, double logLikelihood, double bic, double aic) {
        static Trial of(Mixture mixture, double logLikelihood, double rows) {
            double deviance = -2 * rows * logLikelihood;
            double parameters = (double) mixture.parameters();
            return new Trial(
                    mixture.k(), logLikelihood, deviance + parameters * Math.log(rows), deviance + 2 * parameters);
        }

        double value(GaussianMixture.Criterion criterion) {
            return criterion == GaussianMixture.Criterion.BIC ? bic : aic;
        }

        private double[] toArray() {
            return new double[] {k, logLikelihood, bic, aic};
        }

        private static Trial fromArray(double[] values) {
            return new Trial((int) values[0], values[1], values[2], values[3]);
        }
    }

    GaussianMixtureModel(Options options, FitReport report, Mixture mixture, Trial fit, List<Trial> trials) {
        super(options, report);
        this.mixture = mixture;
        this.fit = fit;
        this.trials = List.copyOf(trials);
    }

    /** Returns the mixture with given parameters, judged on the given rows. The weights are scaled to sum to 1. */
    public static GaussianMixtureModel of(double[] weights, Gaussians gaussians, Matrix rows) {
        Weighted.requireWeights(weights, gaussians.count());
        Mixture mixture = new Mixture(Doubles.scaled(1 / Doubles.sum(weights), weights), gaussians);
        Options options =
                GaussianMixture.of(weights.length).covariance(gaussians.shape()).options();
        return new GaussianMixtureModel(
                options, FitReport.solved(List.of()), mixture, judge(mixture, rows, Context.defaults()), List.of());
    }

    public int k() {
        return mixture.k();
    }

    /** Returns a copy of the components' weights, which sum to 1. */
    public double[] weights() {
        return mixture.weights().clone();
    }

    /** Returns a copy of the means, one a row. */
    public double[][] means() {
        return mixture.gaussians().means();
    }

    /** Returns a component's covariance as a whole matrix, whatever its shape. */
    public double[][] covariance(int component) {
        return mixture.gaussians().covariance(component);
    }

    public Gaussians gaussians() {
        return mixture.gaussians();
    }

    /** Returns the weighted mean log-density of the fitted rows. */
    public double logLikelihood() {
        return fit.logLikelihood;
    }

    public double bic() {
        return fit.bic;
    }

    public double aic() {
        return fit.aic;
    }

    /** Returns the figures of each k that was tried, or nothing if k was given. */
    public List<Trial> trials() {
        return trials;
    }

    /** Returns the figures for other rows. */
    public Trial judge(Matrix data, Context context) {
        return judge(mixture, data, context);
    }

    private static Trial judge(Mixture mixture, Matrix data, Context context) {
        if (data.rows() == 0) {
            throw new InvalidInputException("the data has no rows");
        }
        return Trial.of(mixture, Doubles.sum(score(mixture, data, context)) / data.rows(), data.rows());
    }

    @Override
    public int columns() {
        return mixture.gaussians().columns();
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        int[] labels = new int[data.rows()];
        int k = k();
        explain(mixture, data, context, (from, to, responsibilities, logDensities) -> {
            for (int row = from; row < to; row++) {
                int at = (row - from) * k;
                for (int c = 1; c < k; c++) {
                    labels[row] = responsibilities[at + c] > responsibilities[at + labels[row]] ? c : labels[row];
                }
            }
        });
        return labels;
    }

    @Override
    public Matrix probabilities(Matrix data, Context context) {
        DoubleMatrix result = DoubleMatrix.zeros(data.rows(), k(), context);
        explain(
                mixture,
                data,
                context,
                (from, to, responsibilities, logDensities) -> System.arraycopy(
                        responsibilities, 0, result.block(from), result.offset(from), responsibilities.length));
        return result;
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return score(mixture, data, context);
    }

    private static double[] score(Mixture mixture, Matrix data, Context context) {
        double[] scores = new double[data.rows()];
        explain(
                mixture,
                data,
                context,
                (from, to, responsibilities, logDensities) ->
                        System.arraycopy(logDensities, 0, scores, from, to - from));
        return scores;
    }

    private static void explain(Mixture mixture, Matrix data, Context context, Mixture.BlockConsumer consumer) {
        data.requireUsable(mixture.gaussians().columns(), context);
        Mixture.blocks(data.rows()).forEach(context, (from, to) -> mixture.explain(data, from, to, consumer));
    }

    @Override
    public Matrix sample(int count, long seed, Context context) {
        return Draws.of(count, columns(), mixture.weights(), mixture.gaussians()::sample, seed, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("log_likelihood", logLikelihood());
        figures.put("bic", bic());
        figures.put("aic", aic());
        figures.put("weights", Arrays.stream(mixture.weights()).boxed().toList());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("weights", mixture.weights()).put("fit", fit.toArray());
        mixture.gaussians().write(state);
        if (!trials.isEmpty()) {
            state.put("k-trials", Matrix.of(trials.stream().map(Trial::toArray).toArray(double[][]::new)));
        }
    }

    static GaussianMixtureModel read(Options options, ModelState state) {
        Gaussians gaussians = Gaussians.read(options.get(GaussianMixture.COVARIANCE), state);
        double[] weights = state.doubles("weights", gaussians.count());
        Weighted.requireWeights(weights, weights.length);
        double[][] trials = state.has("k-trials") ? state.rows("k-trials", ModelState.ANY, 4) : new double[0][];
        return new GaussianMixtureModel(
                options,
                state.report(),
                new Mixture(weights, gaussians),
                Trial.fromArray(state.doubles("fit", 4)),
                Arrays.stream(trials).map(Trial::fromArray).toList());
    }
}
