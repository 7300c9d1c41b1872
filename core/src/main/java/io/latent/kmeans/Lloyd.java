package io.latent.kmeans;

import io.latent.model.FitReport;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;

/** Lloyd's iteration (1982): move each centre to the mean of its rows, then give each row to its nearest centre. */
final class Lloyd {
    /**
     * Where an iteration ended. The sums belong to the centres.
     *
     * @param objective the inertia after each iteration
     */
    record Run(double[][] centres, ClusterSums sums, List<Double> objective, FitReport.Stop stop) {}

    private Lloyd() {}

    /** Iterates on rows in memory. The labels that it returns belong to its centres. */
    static Clustering run(Problem problem, double[][] start, Stopping stopping, Context context) {
        RunningSums rows = new RunningSums(problem, start);
        Run run = iterate(rows, start, stopping, context);
        return new Clustering(run.centres, rows.labels(), run.sums, run.objective, run.stop);
    }

    /** Iterates from the given centres, which keep their numbers. */
    static Run iterate(Membership rows, double[][] start, Stopping stopping, Context context) {
        double[][] centres = start;
        ClusterSums sums = rows.assign(centres, context);
        List<Double> objective = new ArrayList<>();
        FitReport.Stop stop = FitReport.Stop.ITERATION_LIMIT;
        while (objective.size() < stopping.maxIterations()) {
            double before = sums.inertia();
            centres = sums.recentre(centres);
            EmptyClusters.reseed(centres, rows, sums, context);
            sums = rows.assign(centres, context);
            objective.add(sums.inertia());
            context.progress("k-means", objective.size(), stopping.maxIterations());
            if (!rows.changed()) {
                stop = FitReport.Stop.FIXED_POINT;
                break;
            }
            if (stopping.isMet(before, sums.inertia()) && !EmptyClusters.exist(sums, centres.length)) {
                stop = FitReport.Stop.CONVERGED;
                break;
            }
        }
        return new Run(centres, sums, objective, stop);
    }
}
