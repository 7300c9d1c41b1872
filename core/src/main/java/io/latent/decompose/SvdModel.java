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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The singular values and right singular vectors that {@link Svd} found. A row's transform is {@code x V}, so that of the
 * fitted rows is U S. Its score is the squared distance to its reconstruction.
 */
public final class SvdModel extends MatrixModel implements Invertible, Scorer {
    private final double[] values;
    private final double[][] components;
    private final double[] residuals;
    private final LinearMap forward;
    private final Supplier<LinearMap> backward;

    SvdModel(Options options, FitReport report, double[] values, double[][] components, double[] residuals) {
        super(options, report);
        this.values = values;
        this.components = components;
        this.residuals = residuals;
        double[] zeros = new double[components[0].length];
        forward = new LinearMap(zeros, components, new double[values.length]);
        backward = Lazy.of(() -> Components.combining(components, zeros));
    }

    public int k() {
        return values.length;
    }

    /** Returns the singular values, largest first. */
    public double[] singularValues() {
        return values.clone();
    }

    /** Returns a copy of V': a unit vector a row, with its largest entry positive. */
    public double[][] components() {
        return Doubles.copy(components);
    }

    /** Returns {@code |A'u - s v| / s} for each triplet. A true singular value lies within that share of s. */
    public double[] residuals() {
        return residuals.clone();
    }

    @Override
    public int columns() {
        return components[0].length;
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
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("singular_values", Components.listOf(values));
        figures.put("largest_residual", Doubles.largestMagnitude(residuals));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("singular-values", values)
                .put("components", Matrix.of(components))
                .put("residuals", residuals);
    }

    static SvdModel read(Options options, ModelState state) {
        double[][] components = state.rows("components", ModelState.ANY, ModelState.ANY);
        int k = components.length;
        return new SvdModel(
                options,
                state.report(),
                state.doubles("singular-values", k),
                components,
                state.doubles("residuals", k));
    }
}
