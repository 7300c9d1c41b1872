package io.latent.model;

import io.latent.data.InvalidInputException;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Expectation-maximisation (Dempster, Laird and Rubin, 1977), for any model with hidden variables. A model gives its two
 * {@link Steps}, and this alternates them until the objective stops rising. Immutable.
 *
 * @param objectiveName such as "log-likelihood"
 * @param tolerance the least gain in the objective that is worth another iteration; with 0, every iteration runs
 */
public record Em(String objectiveName, int maxIterations, double tolerance) {
    // A share of e^-20 is under the rounding of the float32 sums that it would go into.
    private static final double NEGLIGIBLE_LOG = -20;

    /**
     * A model's own part.
     *
     * @param <P> its parameters
     * @param <S> the statistics that the data is expected to have, given some parameters
     */
    public interface Steps<P, S> {
        /** The E step: one pass over the data. */
        S expect(P parameters, Context context);

        /** Returns the objective of the parameters that these statistics came from. Higher is better. */
        double objective(S statistics);

        /** The M step: returns the parameters that best explain the statistics, and changes neither argument. */
        P maximise(S statistics, P previous);
    }

    /**
     * The end of a run. The statistics and the last objective both belong to the parameters.
     *
     * @param objective its value after each iteration
     */
    public record Result<P, S>(
            P parameters, S statistics, String objectiveName, List<Double> objective, FitReport.Stop stop) {
        public double lastObjective() {
            return objective.get(objective.size() - 1);
        }

        public FitReport report(List<String> notes) {
            return new FitReport(objectiveName, objective, stop, notes);
        }
    }

    public Em {
        if (maxIterations < 1 || !(tolerance >= 0)) {
            throw new InvalidInputException("EM needs at least 1 iteration, and a tolerance of 0 or more");
        }
    }

    /**
     * Iterates from the given parameters.
     *
     * @throws FitFailedException if an iteration's objective is not finite
     */
    public <P, S> Result<P, S> run(Steps<P, S> steps, P start, Context context) {
        P parameters = start;
        S statistics = steps.expect(parameters, context);
        List<Double> objective = new ArrayList<>();
        FitReport.Stop stop = FitReport.Stop.ITERATION_LIMIT;
        while (objective.size() < maxIterations && stop == FitReport.Stop.ITERATION_LIMIT) {
            double before = steps.objective(statistics);
            parameters = steps.maximise(statistics, parameters);
            statistics = steps.expect(parameters, context);
            double after = steps.objective(statistics);
            if (!Double.isFinite(after)) {
                throw new FitFailedException("the fit diverged: its " + objectiveName + " became " + after);
            }
            objective.add(after);
            context.progress("EM", objective.size(), maxIterations);
            if (tolerance > 0 && after - before < tolerance) {
                stop = FitReport.Stop.CONVERGED;
            }
        }
        return new Result<>(parameters, statistics, objectiveName, List.copyOf(objective), stop);
    }

    /**
     * Turns a run of log joint probabilities into responsibilities, which sum to 1, and returns the log of their sum. One
     * that is under 2e-9 of the largest becomes exactly 0, so that an M step can skip it.
     */
    public static double normalise(double[] logs, int from, int count) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = from; i < from + count; i++) {
            largest = logs[i] > largest ? logs[i] : largest;
        }
        if (largest == Double.NEGATIVE_INFINITY) {
            Arrays.fill(logs, from, from + count, 1.0 / count);
            return largest;
        }
        double sum = 0;
        for (int i = from; i < from + count; i++) {
            double log = logs[i] - largest;
            logs[i] = log < NEGLIGIBLE_LOG ? 0 : Math.exp(log);
            sum += logs[i];
        }
        double factor = 1 / sum;
        for (int i = from; i < from + count; i++) {
            logs[i] *= factor;
        }
        return largest + Math.log(sum);
    }
}
