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
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The sources that {@link Ica} found. A row's transform is {@code s = W (x - mean)}, and {@code x = mean + A s}. */
public final class IcaModel extends MatrixModel implements Invertible {
    private final double[] mean;
    private final double[][] unmixing;
    private final double[][] mixing;
    private final LinearMap forward;
    private final LinearMap backward;

    IcaModel(Options options, FitReport report, double[] mean, double[][] unmixing, double[][] mixing) {
        super(options, report);
        this.mean = mean;
        this.unmixing = unmixing;
        this.mixing = mixing;
        forward = new LinearMap(mean, unmixing, new double[unmixing.length]);
        backward = Components.combining(mixing, mean);
    }

    public int k() {
        return unmixing.length;
    }

    public double[] mean() {
        return mean.clone();
    }

    /** Returns a copy of W: for each source, the weight of each column in it. */
    public double[][] unmixing() {
        return Doubles.copy(unmixing);
    }

    /** Returns a copy of the transpose of A: for each source, its weight in each column. */
    public double[][] mixing() {
        return Doubles.copy(mixing);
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
    public Matrix inverseTransform(Matrix sources, Context context) {
        return backward.apply(sources, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected String resultName(Output output) {
        return "source";
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put(
                "source_variances",
                Arrays.stream(mixing).map(row -> Doubles.dot(row, row)).toList());
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("mean", mean).put("unmixing", Matrix.of(unmixing)).put("mixing", Matrix.of(mixing));
    }

    static IcaModel read(Options options, ModelState state) {
        double[][] unmixing = state.rows("unmixing", ModelState.ANY, ModelState.ANY);
        int columns = unmixing[0].length;
        return new IcaModel(
                options,
                state.report(),
                state.doubles("mean", columns),
                unmixing,
                state.rows("mixing", unmixing.length, columns));
    }
}
