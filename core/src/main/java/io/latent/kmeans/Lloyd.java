package io.latent.kmeans;

import io.latent.model.FitReport;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;

/** Lloyd's iteration (1982): move each centre to the mean of its rows, then give each row to its nearest centre. */
final class Lloyd {
    // Running sums lose their digits once the inertia has fallen this far below what they once held.
    private static final double RECOUNT = 1e-6;

    private Lloyd() {}

    /** Iterates from the given centres, which keep their numbers. The labels that it returns belong to its centres. */
    static Clustering run(Problem problem, double[][] start, Stopping stopping, Context context) {
        Assignment assignment = new Assignment(problem, start);
        double[][] centres = start;
        ClusterSums sums = assignment.update(centres, context);
        double counted = sums.inertia();
        List<Double> objective = new ArrayList<>();
        FitReport.Stop stop = FitReport.Stop.ITERATION_LIMIT;
        while (objective.size() < stopping.maxIterations()) {
            double before = sums.inertia();
            centres = sums.recentre(centres);
            EmptyClusters.reseed(problem, centres, assignment, sums, context);
            ClusterSums moves = assignment.update(centres, context);
            sums.merge(moves);
            if (sums.inertia() < RECOUNT * counted) {
                sums = ClusterSums.of(problem, problem.pack(centres), assignment.labels(), context);
                counted = sums.inertia();
            }
            objective.add(sums.inertia());
            context.progress("k-means", objective.size(), stopping.maxIterations());
            if (!moves.hasChanges()) {
                stop = FitReport.Stop.FIXED_POINT;
                break;
            }
            if (stopping.isMet(before, sums.inertia()) && !EmptyClusters.exist(sums, centres.length)) {
                stop = FitReport.Stop.CONVERGED;
                break;
            }
        }
        return new Clustering(centres, assignment.labels(), sums, objective, stop);
    }
}
