package io.latent.sequence;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Follows a live sequence a step at a time, in constant memory. Each step returns the chance of each state, given all
 * that has been seen. An impossible observation is refused, and changes nothing. For one thread at a time.
 */
public final class Filter {
    private final Parameters model;
    private double[] logPrior;
    private double logLikelihood;

    Filter(Parameters model) {
        this.model = model;
        logPrior = model.logStart;
    }

    public double[] observe(String symbol) {
        return observe(Sequences.of(List.of(List.of(symbol))));
    }

    public double[] observe(double... row) {
        return observe(Sequences.of(Matrix.of(row)));
    }

    /** Lets a step go by unobserved. */
    public double[] skip() {
        return update(new double[model.k()]);
    }

    /** Returns the chance of each state at the coming step. */
    public double[] forecast() {
        return Arrays.stream(logPrior).map(Math::exp).toArray();
    }

    /** Returns the log-likelihood of all that has been seen. */
    public double logLikelihood() {
        return logLikelihood;
    }

    private double[] observe(Sequences step) {
        double[] logs = new double[model.k()];
        model.emissions.on(step).logs(0, 1, logs);
        return update(logs);
    }

    private double[] update(double[] logs) {
        Doubles.addScaled(1, logPrior, logs);
        double total = Chances.logSum(logs, 0, logs.length);
        if (total == Double.NEGATIVE_INFINITY) {
            throw new InvalidInputException("this observation is impossible after those before it");
        }
        logLikelihood += total;
        Arrays.setAll(logs, state -> logs[state] - total);
        double[] scratch = new double[logs.length];
        logPrior = IntStream.range(0, logs.length)
                .mapToDouble(state -> model.logArrival(logs, 0, state, scratch))
                .toArray();
        return Arrays.stream(logs).map(Math::exp).toArray();
    }
}
