package io.latent.kmeans;

import io.latent.parallel.Context;
import org.jspecify.annotations.Nullable;

/** The membership of rows in memory. Bounds skip most distances, and the sums change only by the rows that move. */
final class RunningSums implements Membership {
    // Running sums lose their digits once the inertia has fallen this far below what they once held.
    private static final double RECOUNT = 1e-6;

    private final Problem problem;
    private final Assignment assignment;
    private @Nullable ClusterSums sums;
    private double counted;
    private boolean changed;

    RunningSums(Problem problem, double[][] start) {
        this.problem = problem;
        assignment = new Assignment(problem, start);
    }

    @Override
    public ClusterSums assign(double[][] centres, Context context) {
        ClusterSums moves = assignment.update(centres, context);
        changed = moves.hasChanges();
        if (sums == null) {
            return restartFrom(moves);
        }
        sums.merge(moves);
        return sums.inertia() < RECOUNT * counted
                ? restartFrom(ClusterSums.of(problem, problem.pack(centres), labels(), context))
                : sums;
    }

    private ClusterSums restartFrom(ClusterSums all) {
        sums = all;
        counted = all.inertia();
        return all;
    }

    @Override
    public boolean changed() {
        return changed;
    }

    @Override
    public EmptyClusters.Farthest farthest(double[][] centres, Context context) {
        return EmptyClusters.Farthest.of(problem, centres, labels(), context);
    }

    int[] labels() {
        return assignment.labels();
    }
}
