package io.latent.sequence;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Parts;
import io.latent.model.Em;
import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.Arrays;

/** The two steps of EM for a hidden Markov model (Baum and others, 1970). The objective is per observed step. */
final class BaumWelch implements Em.Steps<Parameters, BaumWelch.Expectation> {
    private final Parts<Batch> parts;
    private final long observed;
    private final double smoothing;
    private final double[] ridge;

    private record Batch(Sequences data, Passes passes) {}

    /** The expected counts of some sequences, and their log-likelihood. */
    static final class Expectation implements Serializable {
        final Counts counts;
        double logLikelihood;

        private Expectation(Batch batch, Parameters model, Context context) {
            double[] scores = new double[batch.data.count()];
            counts = batch.passes.smooth(model, scores, part -> part.emissions::add, context);
            HmmModel.requirePossible(scores);
            logLikelihood = Doubles.sum(scores);
        }

        private void merge(Expectation other) {
            counts.merge(other.counts);
            logLikelihood += other.logLikelihood;
        }
    }

    BaumWelch(Census data, int k, double smoothing, double[] ridge, Context context) {
        this.smoothing = smoothing;
        this.ridge = ridge;
        observed = data.observed();
        parts = data.parts()
                .map((part, local) -> new Batch(part.sequences(), new Passes(part.sequences(), k)), context);
    }

    @Override
    public Expectation expect(Parameters model, Context context) {
        return parts.reduce((batch, local) -> new Expectation(batch, model, local), Expectation::merge, context);
    }

    @Override
    public double objective(Expectation expected) {
        return expected.logLikelihood / (double) observed;
    }

    @Override
    public Parameters maximise(Expectation expected, Parameters previous) {
        double[][] transitions = new double[previous.k()][];
        Arrays.setAll(
                transitions,
                from -> Parameters.estimate(expected.counts.moves[from], smoothing, previous.transitions[from]));
        return new Parameters(
                Parameters.estimate(expected.counts.starts, smoothing, previous.start),
                transitions,
                expected.counts.emissions.update(smoothing, ridge));
    }
}
