package io.latent.model;

import java.util.List;

/**
 * How a fit went.
 *
 * @param objectiveName what the fit improved, such as "inertia"; empty if it did not iterate
 * @param objective its value after each iteration
 * @param notes what a user should know, such as that there are fewer clusters than were asked for
 */
public record FitReport(String objectiveName, List<Double> objective, Stop stop, List<String> notes) {
    /** Why a fit stopped. */
    public enum Stop {
        /** The method does not iterate. */
        SOLVED,
        /** Another iteration would change nothing. */
        FIXED_POINT,
        /** The objective improved by less than the tolerance. */
        CONVERGED,
        /** It ran as many iterations as it was allowed. */
        ITERATION_LIMIT
    }

    /** Refuses an objective that is not finite: a fit that diverges is never a model. */
    public FitReport {
        objective = List.copyOf(objective);
        notes = List.copyOf(notes);
        for (int iteration = 0; iteration < objective.size(); iteration++) {
            if (!Double.isFinite(objective.get(iteration))) {
                throw new FitFailedException("the fit diverged: its " + objectiveName + " was "
                        + objective.get(iteration) + " at iteration " + (iteration + 1));
            }
        }
    }

    /** Returns the report of a method that does not iterate. */
    public static FitReport solved(List<String> notes) {
        return new FitReport("", List.of(), Stop.SOLVED, notes);
    }

    public int iterations() {
        return objective.size();
    }
}
