package io.latent.decompose;

import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Transformer;
import io.latent.parallel.Context;
import java.util.LinkedHashMap;
import java.util.Map;

/** The matrix that a {@link RandomProjection} drew, and how much it distorted the fitted rows. */
public final class RandomProjectionModel extends MatrixModel implements Transformer {
    private final Projector projector;
    // The mean, the largest, and the number of pairs that they were measured on.
    private final double[] distortion;

    RandomProjectionModel(Options options, FitReport report, Projector projector, double[] distortion) {
        super(options, report);
        this.projector = projector;
        this.distortion = distortion;
    }

    public int k() {
        return projector.weights().columns();
    }

    /** Returns a copy of the matrix R of {@code y = x R}: a row for each column of the data. */
    public Matrix weights() {
        return projector.weights().select(Sampling.all(columns()));
    }

    /** Returns the mean share by which a sampled pair's squared distance changed. */
    public double meanDistortion() {
        return distortion[0];
    }

    /** Returns the largest share by which a sampled pair's squared distance changed. */
    public double largestDistortion() {
        return distortion[1];
    }

    @Override
    public int columns() {
        return projector.weights().rows();
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return projector.apply(data, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("mean_distortion", meanDistortion());
        figures.put("largest_distortion", largestDistortion());
        figures.put("sampled_pairs", (int) distortion[2]);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("weights", projector.weights())
                .put("origin", projector.origin())
                .put("distortion", distortion);
    }

    static RandomProjectionModel read(Options options, ModelState state) {
        Matrix weights = state.matrix("weights", Matrix.class, ModelState.ANY, ModelState.ANY);
        Projector projector = new Projector(weights, state.doubles("origin", weights.rows()));
        return new RandomProjectionModel(options, state.report(), projector, state.doubles("distortion", 3));
    }
}
