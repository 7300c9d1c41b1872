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
        Trellis trellis = Trellis.of(data, model);
        double[] scores = new double[data.count()];
        Passes.Counts counts = passes.smooth(trellis, scores, part -> part.emissions::add, context);
        HmmModel.requirePossible(scores);
        double[][] moves = new double[model.k()][];
        Arrays.setAll(moves, from -> trellis.expectedMoves(counts.moves, from));
        return new Expectation(counts.starts, moves, counts.emissions, Doubles.sum(scores));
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
