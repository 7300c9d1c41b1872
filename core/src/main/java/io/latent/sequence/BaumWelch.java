package io.latent.sequence;

import io.latent.data.Doubles;
import io.latent.model.Em;
import io.latent.parallel.Context;
import java.util.Arrays;

/** The two steps of EM for a hidden Markov model (Baum and others, 1970). The objective is per observed step. */
final class BaumWelch implements Em.Steps<Parameters, BaumWelch.Expectation> {
    private final Sequences data;
    private final Passes passes;
    private final double smoothing;
    private final double[] ridge;

    record Expectation(double[] starts, double[][] moves, Emissions.Sums emissions, double logLikelihood) {}

    BaumWelch(Sequences data, int k, double smoothing, double[] ridge) {
        this.data = data;
        this.smoothing = smoothing;
        this.ridge = ridge;
        passes = new Passes(data, k);
    }

    @Override
    public Expectation expect(Parameters model, Context context) {
        double[] scores = new double[data.count()];
        Counts counts = passes.smooth(model, scores, part -> part.emissions::add, context);
        HmmModel.requirePossible(scores);
        return new Expectation(counts.starts, counts.moves, counts.emissions, Doubles.sum(scores));
    }

    @Override
    public double objective(Expectation expected) {
        return expected.logLikelihood / data.observed();
    }

    @Override
    public Parameters maximise(Expectation expected, Parameters previous) {
        double[][] transitions = new double[previous.k()][];
        Arrays.setAll(
                transitions, from -> Parameters.estimate(expected.moves[from], smoothing, previous.transitions[from]));
        return new Parameters(
                Parameters.estimate(expected.starts, smoothing, previous.start),
                transitions,
                expected.emissions.update(smoothing, ridge));
    }
}
