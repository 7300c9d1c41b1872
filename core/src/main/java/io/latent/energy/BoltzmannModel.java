package io.latent.energy;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A fitted {@link Boltzmann} machine. A row's score is its exact log-probability, and its samples are exact too. */
public final class BoltzmannModel extends MatrixModel implements Scorer, Sampler {
    private final double[] cuts;
    private final double[][] parameters;
    private final double[] logProbabilities;

    BoltzmannModel(Options options, FitReport report, double[] cuts, double[][] parameters) {
        super(options, report);
        this.cuts = cuts;
        this.parameters = parameters;
        double[] all = new double[1 << parameters.length];
        States.logProbabilities(parameters, all);
        logProbabilities = States.logMarginals(all, 1 << cuts.length);
    }

    /** Returns a copy of the symmetric weights, with the biases on the diagonal. The hidden units come last. */
    public double[][] weights() {
        return Doubles.copy(parameters);
    }

    static int state(Matrix data, int row, double[] cuts) {
        int state = 0;
        for (int column = 0; column < cuts.length; column++) {
            state |= data.get(row, column) > cuts[column] ? 1 << column : 0;
        }
        return state;
    }

    @Override
    public int columns() {
        return cuts.length;
    }

    @Override
    public double[] score(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        return IntStream.range(0, data.rows())
                .mapToDouble(row -> logProbabilities[state(data, row, cuts)])
                .toArray();
    }

    @Override
    public Matrix sample(int count, long seed, Context context) {
        Inference.requireCount(count);
        double[] cumulative = new double[logProbabilities.length];
        Arrays.setAll(
                cumulative, state -> Math.exp(logProbabilities[state]) + (state == 0 ? 0 : cumulative[state - 1]));
        SplittableRandom random = new SplittableRandom(seed);
        FloatMatrix rows = FloatMatrix.zeros(count, columns());
        for (int row = 0; row < count; row++) {
            int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
            int state = found < 0 ? -found - 1 : found;
            for (int column = 0; column < columns(); column++) {
                rows.set(row, column, (state >> column) & 1);
            }
        }
        return rows;
    }

    @Override
    public Output defaultOutput() {
        return Output.SCORE;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", options().get(Boltzmann.K));
        figures.put("units", parameters.length);
        figures.put("penalised_log_likelihood", Training.lastLoss(report()));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("cuts", cuts).put("weights", Matrix.of(parameters));
    }

    static BoltzmannModel read(Options options, ModelState state) {
        double[] cuts = state.doubles("cuts", ModelState.ANY);
        int units = cuts.length + options.get(Boltzmann.K);
        state.require(units > 0 && units <= Boltzmann.MOST_UNITS, "it has too many units");
        return new BoltzmannModel(options, state.report(), cuts, state.rows("weights", units, units));
    }
}
