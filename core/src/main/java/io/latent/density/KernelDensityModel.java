package io.latent.density;

import io.latent.data.Matrix;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A kernel density estimate. A row's score is its log-density, which is minus infinity only where a bounded kernel reaches
 * no fitted row. A fitted row's own bump counts towards its score.
 */
public final class KernelDensityModel extends MatrixModel implements Scorer, Sampler {
    private final Matrix rows;
    private final double[] bandwidths;
    private final Kernel kernel;
    private final KernelSums sums;

    KernelDensityModel(Options options, FitReport report, Matrix rows, double[] bandwidths, Context context) {
        super(options, report);
        this.rows = rows;
        this.bandwidths = bandwidths;
        kernel = options.get(KernelDensity.KERNEL);
        sums = new KernelSums(rows, kernel, bandwidths, options.get(KernelDensity.ERROR), context);
    }

    /** Returns each column's bandwidth. */
    public double[] bandwidths() {
        return bandwidths.clone();
    }

    @Override
    public int columns() {
        return bandwidths.length;
    }

    @Override
    public double[] score(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        return sums.logDensities(data, null, context);
    }

    @Override
    public Matrix sample(int count, long seed, Context context) {
        // The rows weigh alike, so they can be one part that picks among them.
        return Draws.of(count, columns(), new double[] {1}, (part, random) -> draw(random), seed, context);
    }

    private double[] draw(SplittableRandom random) {
        double[] row = rows.row(random.nextInt(rows.rows()));
        double[] noise = kernel.draw(row.length, random);
        Arrays.setAll(row, column -> row[column] + bandwidths[column] * noise[column]);
        return row;
    }

    @Override
    public Output defaultOutput() {
        return Output.SCORE;
    }

    @Override
    protected String resultName(Output output) {
        return "log_density";
    }

    @Override
    public Map<String, Object> figures() {
        return Map.of("bandwidths", Arrays.stream(bandwidths).boxed().toList());
    }

    @Override
    protected void write(ModelState state) {
        state.put("rows", rows).put("bandwidths", bandwidths);
    }

    static KernelDensityModel read(Options options, ModelState state) {
        double[] bandwidths = state.doubles("bandwidths", ModelState.ANY);
        Matrix rows = state.matrix("rows", Matrix.class, ModelState.ANY, bandwidths.length);
        state.require(
                rows.rows() > 0 && Arrays.stream(bandwidths).allMatch(width -> width > 0),
                "it has no rows or no bandwidth");
        return new KernelDensityModel(options, state.report(), rows, bandwidths, Context.defaults());
    }
}
