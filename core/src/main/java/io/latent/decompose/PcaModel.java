package io.latent.decompose;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.linalg.internal.LinearMap;
import io.latent.model.FitReport;
import io.latent.model.Invertible;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Scorer;
import io.latent.model.internal.Lazy;
import io.latent.model.internal.ReconstructionErrors;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The components that {@link Pca} found. A row's transform is its scores on them. Its score is the squared distance to
 * its reconstruction, which is large for a row that breaks the pattern.
 */
public final class PcaModel extends MatrixModel implements Invertible, Scorer {
    private final double[] mean;
    private final double[][] components;
    private final double[] variances;
    private final double totalVariance;
    private final LinearMap forward;
    private final Supplier<LinearMap> backward;

    PcaModel(
            Options options,
            FitReport report,
            double[] mean,
            double[][] components,
            double[] variances,
            double totalVariance) {
        super(options, report);
        this.mean = mean;
        this.components = components;
        this.variances = variances;
        this.totalVariance = totalVariance;
        double[][] there = new double[k()][];
        double[][] back = new double[k()][];
        for (int i = 0; i < k(); i++) {
            double unit = options.get(Pca.WHITEN) ? Math.sqrt(variances[i]) : 1;
            there[i] = Doubles.scaled(variances[i] == 0 ? 0 : 1 / unit, components[i]);
            back[i] = unit == 1 ? components[i] : Doubles.scaled(unit, components[i]);
        }
        forward = LinearMap.centring(mean, there, variances[k() - 1]);
        backward = Lazy.of(() -> Components.combining(back, mean));
    }

    public int k() {
        return components.length;
    }

    public double[] mean() {
        return mean.clone();
    }

    /** Returns a copy of the components: a unit vector a row. */
    public double[][] components() {
        return Doubles.copy(components);
    }

    /** Returns each component times its standard deviation. On standardised columns these are correlations. */
    public double[][] loadings() {
        double[][] loadings = new double[k()][];
        Arrays.setAll(loadings, i -> Doubles.scaled(Math.sqrt(variances[i]), components[i]));
        return loadings;
    }

    /** Returns the sample variance along each component. */
    public double[] variances() {
        return variances.clone();
    }

    /** Returns each component's share of the data's variance. */
    public double[] varianceShares() {
        return Doubles.scaled(totalVariance == 0 ? 0 : 1 / totalVariance, variances);
    }

    @Override
    public int columns() {
        return mean.length;
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return forward.apply(data, context);
    }

    @Override
    public Matrix inverseTransform(Matrix scores, Context context) {
        return backward.get().apply(scores, context);
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return ReconstructionErrors.of(this, data, columns(), context);
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected String resultName(Output output) {
        return output == Output.TRANSFORM ? "pc" : super.resultName(output);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("variance_kept", Math.min(1, Doubles.sum(varianceShares())));
        figures.put("variance_shares", Arrays.stream(varianceShares()).boxed().toList());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("mean", mean)
                .put("components", Matrix.of(components))
                .put("loadings", Matrix.of(loadings()))
                .put("variances", variances)
                .put("total-variance", totalVariance);
    }

    static PcaModel read(Options options, ModelState state) {
        double[][] components = state.rows("components", ModelState.ANY, ModelState.ANY);
        return new PcaModel(
                options,
                state.report(),
                state.doubles("mean", components[0].length),
                components,
                state.doubles("variances", components.length),
                state.number("total-variance"));
    }
}
