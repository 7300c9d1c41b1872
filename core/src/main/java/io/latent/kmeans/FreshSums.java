package io.latent.kmeans;

import io.latent.data.internal.Parts;
import io.latent.parallel.Context;
import org.jspecify.annotations.Nullable;

/**
 * The membership of rows in parts. Each pass starts afresh and leaves nothing with the rows, so a part that is lost can be
 * worked out again anywhere.
 */
final class FreshSums implements Membership {
    private final Parts<Problem> parts;
    private double[][] assigned = {};
    private @Nullable ClusterSums last;
    private boolean changed;

    FreshSums(Parts<Problem> parts) {
        this.parts = parts;
    }

    @Override
    public ClusterSums assign(double[][] centres, Context context) {
        ClusterSums sums = parts.reduce(
                (problem, local) -> ClusterSums.ofNearest(problem, centres, local), ClusterSums::merge, context);
        changed = last == null || !sums.holdsTheRowsOf(last);
        assigned = centres;
        last = sums;
        return sums;
    }

    @Override
    public boolean changed() {
        return changed;
    }

    @Override
    public EmptyClusters.Farthest farthest(double[][] centres, Context context) {
        double[][] before = assigned;
        return parts.reduce(
                (problem, local) -> EmptyClusters.Farthest.of(
                        problem, centres, problem.pack(before).nearest(problem.points(), local), local),
                EmptyClusters.Farthest::merge,
                context);
    }
}
