package io.latent.decompose;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.linalg.internal.LinearMap;
import io.latent.linalg.internal.Tiles;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Transformer;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The eigenpairs that {@link Eigen} found. A row's transform is {@code x v / value} for each pair, which extends the
 * eigenvectors to a new row of the matrix (Nystrom's formula). It is 0 for an eigenvalue of 0.
 */
public final class EigenModel extends MatrixModel implements Transformer {
    private final double[] values;
    private final double[][] vectors;
    private final double[] residuals;
    private final Supplier<LinearMap> extension = Lazy.of(this::extension);

    EigenModel(Options options, FitReport report, double[] values, double[][] vectors, double[] residuals) {
        super(options, report);
        this.values = values;
        this.vectors = vectors;
        this.residuals = residuals;
    }

    private LinearMap extension() {
        double[][] rows = new double[values.length][];
        Arrays.setAll(rows, i -> Doubles.scaled(values[i] == 0 ? 0 : 1 / values[i], vectors[i]));
        return new LinearMap(new double[columns()], rows, new double[values.length]);
    }

    public double[] eigenvalues() {
        return values.clone();
    }

    /** Returns a copy of the eigenvectors: a unit vector a row, with its largest entry positive. */
    public double[][] eigenvectors() {
        return Doubles.copy(vectors);
    }

    /** Returns {@code |A v - value * v| / |value|} for each pair. */
    public double[] residuals() {
        return residuals.clone();
    }

    Matrix vectorsAsColumns() {
        return FloatMatrix.copyOf(Tiles.transposed(Tiles.of(vectors)));
    }

    @Override
    public int columns() {
        return vectors[0].length;
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return extension.get().apply(data, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected String resultName(Output output) {
        return "eigenvector";
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", values.length);
        figures.put("eigenvalues", Components.listOf(values));
        figures.put("largest_residual", Doubles.largestMagnitude(residuals));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("eigenvalues", values).put("eigenvectors", Matrix.of(vectors)).put("residuals", residuals);
    }

    static EigenModel read(Options options, ModelState state) {
        double[][] vectors = state.rows("eigenvectors", ModelState.ANY, ModelState.ANY);
        int k = vectors.length;
        return new EigenModel(
                options, state.report(), state.doubles("eigenvalues", k), vectors, state.doubles("residuals", k));
    }
}
